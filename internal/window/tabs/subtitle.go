package tabs

import (
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A trait is a text, such as a project or a branch, that a tab of that title has.
type trait struct{ title, text string }

// traits are what could tell a tab from others of its title, the most telling first.
func (t *Tab) traits() (traits []trait) {
	const enough = 200 // bytes, for any width of the strip
	start := strings.ToValidUTF8(t.Message[:min(len(t.Message), enough)], "")
	if len(t.Message) > enough { // blank lines may end it here, and it must not pass for a whole command
		start += "…"
	}
	seen := map[string]bool{"": true}
	for _, text := range []string{t.Origin.Project, t.Origin.Branch, t.Origin.Client, t.Terminal, t.Origin.Prompt, ring.StripColors(start)} {
		if !seen[text] {
			seen[text] = true
			traits = append(traits, trait{t.Heading(), text})
		}
	}
	return traits
}

func (m *Model) countTraits(t *Tab, step int) {
	for _, key := range t.traits() {
		m.traits[key] += step
		if m.traits[key] == 0 {
			delete(m.traits, key)
		}
	}
}

// Subtitle is what t shares with the fewest tabs of its title.
func (m *Model) Subtitle(t *Tab) string {
	var rarest trait
	for i, key := range t.traits() {
		if i == 0 || m.traits[key] < m.traits[rarest] {
			rarest = key
		}
	}
	return rarest.text
}

// NameTerminal gives a tab the name of the terminal that asked, which takes time to find.
func (m *Model) NameTerminal(t *Tab, name string) {
	if m.IsOpen(t) {
		m.countTraits(t, -1)
		t.Terminal = name
		m.countTraits(t, 1)
	}
}
