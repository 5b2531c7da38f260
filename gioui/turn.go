package gioui

import (
	"fmt"
	"image"
	"strings"
	"unicode"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// spareShortcut is for a window that holds no global shortcut. Unlike a letter,
// Space has a name in any layout.
var spareShortcut = config.Shortcut{Ctrl: true, Alt: true, Char: ' '}

// turnsTo follows the person's turning to the window, and reports whether e is meant for it.
func (v *View) turnsTo(e event.Event) bool {
	m := v.model
	isTurned := m.Focus() == tabs.Here
	switch e := e.(type) {
	case pointer.Event:
		if e.Kind == pointer.Press && (!isTurned || v.admitsClick(v.mouse.targetAt(e.Position.Round()))) {
			m.Turn(v.now)
		}
		return true
	case keyPress:
		if !isTurned && v.Shortcut == "" && (e.chord == chordOf(v.LocalShortcut) || e.chord == chordOf(spareShortcut)) {
			m.Turn(v.now)
			return false
		}
	case textInput:
		v.noteScript(e.text)
		if !isTurned {
			v.dropText(e)
		}
	default:
		return true
	}
	if isTurned {
		m.Touch()
	}
	return isTurned
}

// turningKeys names the shortcut that is sure to reach the window, if there is one.
func (v *View) turningKeys() string {
	name := v.LocalShortcut.String()
	switch {
	case v.Shortcut != "" || v.model.Focus() == tabs.Elsewhere:
		name = v.Shortcut
	case chordOf(v.LocalShortcut).name == "", v.isOtherScript && v.LocalShortcut.Char > ' ':
		name = spareShortcut.String()
	}
	return strings.ReplaceAll(name, "+", " ")
}

// drawUnasked takes the title bar's place while keys come to the window that are not meant for it.
func (v *View) drawUnasked(bar image.Rectangle) {
	v.fill(bar, v.accent)
	bar = narrowed(bar, v.Dp(titleBarInset))
	advice := v.label("Click here, or press "+v.turningKeys(), barText, v.onAccent, bar.Dx())
	v.write(advice, cutRight(&bar, advice.Size.X).Min.X, bar)
	v.write(v.label("Your keys go nowhere", barText.bold(), v.onAccent, bar.Dx()-v.Dp(mediumGap)), bar.Min.X, bar)
}

// noteScript follows the layout by what it types. On Wayland, Gio reports no
// shortcut with a letter that is not Latin.
func (v *View) noteScript(text string) {
	for _, r := range text {
		if unicode.IsLetter(r) {
			v.isOtherScript = !unicode.Is(unicode.Latin, r)
		}
	}
}

// chordOf has no name for a shortcut that is off.
func chordOf(s config.Shortcut) chord {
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
