package gioui

import (
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
)

func TestAMenusKeyAlwaysOpensIt(t *testing.T) {
	keys := map[key.Name]key.Modifiers{"T": key.ModShortcut, "L": key.ModShortcut | key.ModShift, "M": key.ModShortcut | key.ModShift}
	moments := map[string]func(s *screen){
		"with room for every tab": func(*screen) {},
		"just after the shortcut": func(s *screen) { s.model.Turn(s.clock) },
		"over a large picture": func(s *screen) {
			s.enlarge([]figure{{tab: s.model.Active(), Picture: content.Picture{Size: s.size}}}, func(figure) bool { return true })
			s.frame()
		},
	}
	for name, modifiers := range keys {
		for moment, prepare := range moments {
			t.Run(string(name)+" "+moment, func(t *testing.T) {
				s := newScreen(t, ask("a", "?"), ask("b", "?"))
				prepare(s)
				s.key(name, modifiers)
				s.wait(time.Second)
				equal(t, "open", s.menu.isOpen(), true)
				s.key(key.NameDownArrow)
				s.key(key.NameReturn)
				s.frame()
				equal(t, "outcomes", len(s.outcomes), 0)
			})
		}
	}
}

func TestAnEnterHeldInTheListDoesNotAnswerTheTabThatItPicks(t *testing.T) {
	s := newScreen(t, numbered(50)...)
	s.key("T", key.ModShortcut)
	s.key(key.NameEnd)
	s.router.Queue(key.Event{Name: key.NameReturn})
	s.wait(660 * time.Millisecond)
	s.router.Queue(key.Event{Name: key.NameReturn})
	s.frame()
	equal(t, "outcomes", len(s.outcomes), 0)
	equal(t, "the tab in front", s.model.Active(), s.model.Tabs()[49])
}
