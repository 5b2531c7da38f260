package gioui

import (
	"slices"
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const ctrlAlt = key.ModCtrl | key.ModAlt

// unasked has a window that the keyboard has fallen to, as on Wayland alone, with that shortcut in the settings.
func unasked(t *testing.T, setting string) *screen {
	s := newScreen(t, ask("a", "?"), ask("b", "?"))
	s.setFocus(false)
	s.setFocus(true)
	s.LocalShortcut, _ = config.ParseShortcut(setting)
	return s
}

func TestTheTitleBarNamesAKeyThatTurnsToTheWindow(t *testing.T) {
	for _, c := range []struct {
		setting, stray, named string
		key                   chord
	}{
		{"ctrl+alt+r", "ls", "Ctrl Alt R", chord{"R", ctrlAlt}},
		{"super+shift+j", "ls", "Shift Super J", chord{"J", key.ModSuper | key.ModShift}},
		{"f9", "да", "F9", chord{key.NameF9, 0}},
		{"ctrl+alt+r", "да", "Ctrl Alt Space", chord{key.NameSpace, ctrlAlt}},
		{"off", "ls", "Ctrl Alt Space", chord{key.NameSpace, ctrlAlt}},
	} {
		s := unasked(t, c.setting)
		s.typeText(c.stray)
		s.frame()
		equal(t, "it names "+c.named, s.shows(c.named), true)
		s.key(c.key.name, c.key.modifiers)
		s.typeText("yes")
		s.wait(time.Second)
		s.key(key.NameReturn)
		s.wantAnswer("a", "yes")
	}
}

func TestAShellsShortcutsDoNothingUntilThePersonTurnsToTheWindow(t *testing.T) {
	s := unasked(t, "ctrl+alt+r")
	for _, name := range []key.Name{"L", "M", "-", "R", "T"} {
		s.key(name, key.ModCtrl)
	}
	for _, name := range []key.Name{key.NameDownArrow, key.NameReturn, key.NameTab, key.NameReturn} {
		s.wait(time.Minute)
		s.key(name)
	}
	s.frame()
	equal(t, "the number of answers", len(s.outcomes), 0)
	equal(t, "the snooze", s.snooze, 0)
	equal(t, "muted", s.model.Silence.IsMuted(s.clock), false)
	equal(t, "the zoom", s.Zoom, 0)
	equal(t, "times that the bell was paused", s.touches, 0)
}

func TestWithoutTheKeyboardNoKeyIsNamedButTheShortcut(t *testing.T) {
	for _, kind := range []string{"single field skippable", "field permission"} {
		for _, fallsBack := range []bool{false, true} {
			r := kindOfTab(kind)
			r.Origin.Terminal = new(ring.TerminalIDs)
			s := newScreen(t, r, ask("b", "?"))
			s.Shortcut = "Super+J"
			named := func() bool {
				return slices.ContainsFunc([]string{"Enter", "Esc", "Ctrl", "Alt", "Tab", "↓"}, s.shows)
			}
			equal(t, "keys are named with the keyboard", named(), true)
			s.setFocus(false)
			s.setFocus(fallsBack)
			s.frame()
			equal(t, "keys are named without it", named(), false)
			equal(t, "the shortcut is named", s.shows("Super J"), true)
			equal(t, "the warning is shown", s.shows("Your keys go nowhere"), fallsBack)
		}
	}
}
