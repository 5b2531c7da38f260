package gioui

import (
	"fmt"
	"strings"
	"unicode"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/config/shortcut"
)

// spareShortcut unlocks a window that holds no global shortcut. Unlike a letter,
// Space has a name in any layout.
var spareShortcut = shortcut.Shortcut{Ctrl: true, Alt: true, Char: ' '}

// unlocks reports whether e is the key by which the person turns to a locked tab.
func (v *View) unlocks(e key.Event) bool {
	pressed := chord{e.Name, e.Modifiers}
	return v.model.Locked() && v.Shortcut == "" && (pressed == chordOf(v.LocalShortcut) || pressed == chordOf(spareShortcut))
}

// unlockingKeys names the shortcut that is sure to reach the window.
func (v *View) unlockingKeys() string {
	switch {
	case v.Shortcut != "":
		return v.Shortcut
	case chordOf(v.LocalShortcut).name == "", v.typing.isOtherScript && v.LocalShortcut.Char > ' ':
		return spareShortcut.String()
	}
	return v.LocalShortcut.String()
}

// noteScript follows the layout by what it types. On Wayland, Gio reports no
// shortcut with a letter that is not Latin.
func (t *typing) noteScript(text string) {
	for _, r := range text {
		if unicode.IsLetter(r) {
			t.isOtherScript = !unicode.Is(unicode.Latin, r)
		}
	}
}

// chordOf has no name for a shortcut that is off.
func chordOf(s shortcut.Shortcut) chord {
	c := chord{modifiers: modifiersOf(s.Ctrl, s.Alt, s.Shift, s.Super)}
	switch {
	case s.Function > 0:
		c.name = key.Name(fmt.Sprint("F", s.Function))
	case s.Char == ' ':
		c.name = key.NameSpace
	case s.Char != 0:
		c.name = key.Name(strings.ToUpper(string(s.Char)))
	}
	return c
}
