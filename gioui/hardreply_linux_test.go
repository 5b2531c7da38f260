package gioui

import (
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestAPasteIsTakenWholeAndNeverStallsTheWindow(t *testing.T) {
	s := newScreen(t)
	for name, text := range hardCharacters {
		t.Run(name, func(t *testing.T) {
			s.tb = t
			defer s.closeAll()
			s.arrive(ask(name, "?"))
			s.wait(2 * time.Second)
			pasted := text(ring.MaxReply - 10)
			costOf(func() {
				s.askToPaste(pasted)()
				s.render()
				for _, name := range []key.Name{key.NameUpArrow, key.NameDeleteBackward, key.NameHome, key.NameLeftArrow} {
					s.key(name)
					s.key("Z", key.ModShortcut)
				}
				s.key("Z", key.ModShortcut, key.ModShift)
				s.key(key.NameHome, key.ModShortcut)
				s.render()
			}).checkWithin(t, ordinary().times(10))
			equal(t, "it is whole", s.model.Active().Text == pasted, true)
		})
	}
}
