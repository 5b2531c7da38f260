//go:build linux && desktop

package e2e

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestMain(m *testing.M) { desk.Main(m) }

var (
	titled      = desk.Titled
	mustContain = desk.MustContain
	mustFail    = (*desk.Desk).MustFail
	listed      = (*desk.Desk).Listed
	withUI      = (*desk.Desk).WithUI
	startAsk    = (*desk.Desk).StartAsk
)
