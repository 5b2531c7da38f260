//go:build linux && desktop

package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestHardTextHarmsNeitherItsOwnRingNorAnother(t *testing.T) {
	t.Parallel()
	for name, message := range map[string]string{
		"joined emoji":  strings.Repeat("👨\u200d", 2500),
		"nested images": strings.Repeat("![", 36) + "a" + strings.Repeat("](http://a)", 36),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			title := string([]rune(message)[:200])
			calls := openTabs(d, desk.Args{"title": title, "message": message}, titled("other"))
			daemon := d.WindowProcesses()
			d.Type("first")
			d.Key("Return")
			calls[0].Expect("User answered: first")
			if now := d.WindowProcesses(); !slices.Equal(now, daemon) {
				t.Fatalf("the daemon was %v, and is now %v", daemon, now)
			}
			d.Answer("second")
			calls[1].Expect("User answered: second")
		})
	}
}
