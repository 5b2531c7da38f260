package gioui

import (
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/config/shortcut"
)

const ctrlAlt = key.ModCtrl | key.ModAlt

// uninvited has a window as on Wayland alone, with that shortcut in the settings.
func uninvited(t *testing.T, setting string) *screen {
	s := newScreen(t, ask("a", "?"), ask("b", "?"))
	s.model.MayTakeKeyboard()
	s.LocalShortcut, _ = shortcut.Parse(setting)
	return s
}

func TestTheFooterNamesAKeyThatUnlocksTheWindow(t *testing.T) {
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
		s := uninvited(t, c.setting)
		s.typeText(c.stray)
		s.frame()
		equal(t, "the footer names "+c.named, s.shows(c.named), true)
		s.key(c.key.name, c.key.modifiers)
		s.typeText("yes")
		s.wait(time.Second)
		s.key(key.NameReturn)
		s.wantAnswer("a", "yes")
	}
}

func TestAShellsShortcutsDoNothingInALockedWindow(t *testing.T) {
	s := uninvited(t, "ctrl+alt+r")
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

func TestAPromptThatGotStrayWordsNamesTheShortcutInPlaceOfTab(t *testing.T) {
	s := newScreen(t, permissionFor("ls"))
	s.Shortcut = "Ctrl+Alt+R"
	s.frame()
	equal(t, "the footer offers Tab", s.shows("or click to decide"), true)
	s.typeText("git ch")
	s.key(key.NameSpace, ctrlAlt) // which is AltGr+Space on Windows
	s.frame()
	equal(t, "the footer names the shortcut", s.shows("Ctrl Alt R"), true)
}
