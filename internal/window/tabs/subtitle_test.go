package tabs_test

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestPromptsForOneCommandAreToldApartAmongOthers(t *testing.T) {
	d := newDesk(t)
	for _, c := range []struct{ id, subject, project, branch string }{
		{"a", "Run make", "shop", "main"}, {"b", "Run make", "shop", "fix"},
		{"c", "Run ls", "blog", "main"}, {"d", "Run pwd", "docs", "main"},
	} {
		r := permission("Allow Bash?")
		r.Subject = c.subject
		r.Origin = ring.Origin{Project: c.project, Branch: c.branch}
		d.Apply(ring.Change{Kind: ring.Opened, ID: c.id, Request: r}, d.now)
	}
	equal(t, "the first one's subtitle", d.Subtitle(d.Tab("a")), "main")
}
