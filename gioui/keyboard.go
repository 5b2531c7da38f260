package gioui

import (
	"cmp"
	"image"
	"slices"
	"strings"
	"unicode/utf8"

	"gioui.org/io/event"
	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/window/keyboard"
)

// A Keyboard is a keyboard.Keyboard, which only Linux has.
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

// gioKey has no name for a key that neither types nor edits, such as Shift or a volume key.
func gioKey(e keyboard.Event) key.Event {
	k := key.Event{Name: gioNames[strings.TrimPrefix(e.Text, "KP_")]}
	if e.Kind == keyboard.Released {
		k.State = key.Release
	}
	if utf8.RuneCountInString(e.Text) == 1 {
		k.Name = cmp.Or(k.Name, key.Name(e.Text))
	}
	k.Modifiers = modifiersOf(e.Ctrl, e.Alt, e.Shift || e.Text == "ISO_Left_Tab", e.Super)
	return k
}

// readKeysBefore keeps keys and clicks, which come by two connections, in the order of their times.
func (v *View) readKeysBefore(gtx layout.Context, e event.Event) {
	click, _ := e.(pointer.Event)
	if v.Keyboard == nil || click.Kind != pointer.Press && click.Kind != pointer.Release {
		return
	}
	v.Keyboard.Settle()
	v.keys = append(v.keys, v.Keyboard.Take()...)
	for len(v.keys) > 0 && int32((click.Time-v.keys[0].Time).Milliseconds()) > 0 { // the clock wraps round
		v.readKey(gtx)
	}
}

func (v *View) readKeys(gtx layout.Context) {
	if v.Keyboard == nil {
		return
	}
	v.keys = append(v.keys, v.Keyboard.Take()...)
	for len(v.keys) > 0 {
		v.readKey(gtx)
	}
}

func (v *View) readKey(gtx layout.Context) {
	e := v.keys[0]
	v.keys = v.keys[1:]
	switch e.Kind {
	case keyboard.Focused:
		if !v.Focused { // Gio has yet to say so, and the guard must be up before the next key
			v.model.Focused(gtx.Now)
		}
	case keyboard.Unfocused:
		v.leaveWord()
	case keyboard.Pressed, keyboard.Released:
		if k := gioKey(e); k.Name != "" {
			v.input(gtx, k)
		}
	default:
		v.input(gtx, e)
	}
}

// keyboardText writes at the caret, or over the word that the input method is forming.
func (v *View) keyboardText(gtx layout.Context, e keyboard.Event) {
	f := v.page().field
	formingIn := v.typing.formingIn
	word := f.forming
	v.leaveWord()
	switch {
	case formingIn != nil && formingIn != f: // its tab has closed
		v.model.AdmitKey(gtx.Now)
		v.dropWord(e)
		return
	case e.Text == "" && formingIn == nil:
		return
	case e.Kind == keyboard.Typed && !v.admits(gtx, e.Text):
		return
	case e.Kind == keyboard.Forming:
		v.model.Touch()
		if !v.model.AdmitKey(gtx.Now) || !v.startWriting(gtx) {
			v.dropWord(e)
			return
		}
	}
	if formingIn == nil {
		word = f.selection()
	}
	if !v.replace(gtx, word, e.Text) {
		v.dropWord(e)
	} else if e.Kind == keyboard.Forming && e.Text != "" {
		v.typing.formingIn = f
		f.forming = key.Range{Start: min(word.Start, word.End), End: f.selection().Start}
	}
}

// leaveWord makes the word that was being formed ordinary text.
func (v *View) leaveWord() {
	if f := v.typing.formingIn; f != nil {
		f.forming = key.Range{}
		v.typing.formingIn = nil
	}
}

// endWord is for a key or a click that may take the caret away from that word.
// If the input method has gone on with it since, it is too late to end it.
func (v *View) endWord() {
	writes := func(e keyboard.Event) bool { return e.Kind == keyboard.Forming || e.Kind == keyboard.Typed }
	if v.typing.formingIn != nil && !slices.ContainsFunc(v.keys, writes) {
		v.leaveWord()
		v.Keyboard.EndWord()
	}
}

// dropWord tells the input method that its word did not reach a field.
func (v *View) dropWord(e keyboard.Event) {
	if e.Kind == keyboard.Forming {
		v.Keyboard.EndWord()
	}
}
