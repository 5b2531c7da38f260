//go:build linux && desktop

package e2e

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestAsksJSONMeansTheSameInEveryCodePage(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	ask := startAsk(d, "Where?", "--option", "Zürich 🔔", "--single", "--json")
	d.Answer("1")
	ask.ExitCode()
	mustContain(t, ask.Out.String(), `"selected":["Z\u00fcrich \ud83d\udd14"]`)
}
