package gioui

import (
	"cmp"
	"image"
	"strings"
	"time"
	"unicode/utf8"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/window/keyboard"
)

// A Keyboard is a keyboard.Keyboard, which only X11 has.
type Keyboard interface {
	Take() []keyboard.Event
	Settle()
	SetCaret(image.Rectangle)
	EndWord()
}

// gioNames are by X11's names, without the keypad's prefix.
var gioNames = map[string]key.Name{
	"Return": key.NameReturn, "Enter": key.NameEnter, "Escape": key.NameEscape, "space": key.NameSpace,
	"Tab": key.NameTab, "ISO_Left_Tab": key.NameTab, "BackSpace": key.NameDeleteBackward, "Delete": key.NameDeleteForward,
	"Left": key.NameLeftArrow, "Right": key.NameRightArrow, "Up": key.NameUpArrow, "Down": key.NameDownArrow,
	"Home": key.NameHome, "End": key.NameEnd, "Prior": key.NamePageUp, "Next": key.NamePageDown,
	"Insert": nameInsert, "Menu": nameMenu, "F10": key.NameF10,
}

// x11Keys makes the stream from a Keyboard's events.
type x11Keys struct{ waiting []keyboard.Event }

// readBefore keeps keys and clicks, which come by two connections, in the order of their times.
func (x *x11Keys) readBefore(click time.Duration, from Keyboard, out *stream) {
	from.Settle()
	x.read(from, out, func(e keyboard.Event) bool { return int32((click - e.Time).Milliseconds()) > 0 }) // the clock wraps round
}

func (x *x11Keys) readAll(from Keyboard, out *stream) {
	x.read(from, out, func(keyboard.Event) bool { return true })
}

func (x *x11Keys) read(from Keyboard, out *stream, isDue func(keyboard.Event) bool) {
	for x.waiting = append(x.waiting, from.Take()...); len(x.waiting) > 0 && isDue(x.waiting[0]); x.waiting = x.waiting[1:] {
		switch e := x.waiting[0]; e.Kind {
		case keyboard.Focused, keyboard.Unfocused:
			out.add(focusChange(e.Kind == keyboard.Focused))
		case keyboard.Pressed:
			out.addKey(usualKey(chordOfX11(e)), e.Repeats)
		case keyboard.Typed:
			out.addText(textInput{text: e.Text})
		case keyboard.Forming:
			out.addText(textInput{text: e.Text, forming: utf8.RuneCountInString(e.Text)})
		}
	}
}

// chordOfX11 has no name for a key that neither types nor edits, such as Shift or a volume key.
func chordOfX11(e keyboard.Event) chord {
	name := gioNames[strings.TrimPrefix(e.Text, "KP_")]
	if utf8.RuneCountInString(e.Text) == 1 {
		name = cmp.Or(name, key.Name(e.Text))
	}
	return chord{name, modifiersOf(e.Ctrl, e.Alt, e.Shift || e.Text == "ISO_Left_Tab", e.Super)}
}
