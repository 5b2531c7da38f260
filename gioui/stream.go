package gioui

import (
	"unicode/utf8"

	"gioui.org/io/event"
	"gioui.org/io/key"
)

// Each system's keyboard events become one stream of the three types below,
// which is all that the view knows. stream_gio.go and stream_x11.go make it.

// A keyPress is a key that types nothing by itself, such as Enter or Ctrl+V.
type keyPress struct {
	chord
	repeats bool // it has not come up since its last press
}

// A textInput replaces the word that an input method is forming, or else the selection.
type textInput struct {
	text    string
	digit   rune // of the key that typed it, if that is in the digit row
	repeats bool

	// The rest is only for input methods, and counts characters.
	moveStart, moveEnd int // move the ends of what is replaced
	forming            int // how many, back from the text's end, are an unfinished word
	caretBack          int // how far back in that word the caret is
}

// A focusChange says whether the window has the keyboard.
type focusChange bool

func (keyPress) ImplementsEvent()    {}
func (textInput) ImplementsEvent()   {}
func (focusChange) ImplementsEvent() {}

// A stream collects events. It joins each key that types to its text, whichever comes first.
type stream struct {
	events []event.Event
	next   textInput // what the last key has told of the text that follows it
}

func (s *stream) add(e event.Event) { s.events = append(s.events, e) }

func (s *stream) take() []event.Event {
	events := s.events
	s.events = nil
	return events
}

func (s *stream) addKey(c chord, repeats bool) {
	s.next = textInput{}
	switch {
	case c.name == "" || isModifier(c.name): // it may be part of switching windows
	case !c.types():
		s.add(keyPress{c, repeats})
	case !isMacOS:
		s.next = textInput{digit: c.digit(), repeats: repeats}
	default: // the text has come already
		s.changeLastText(func(t *textInput) { t.digit, t.repeats = max(t.digit, c.digit()), repeats })
	}
}

func (s *stream) addText(t textInput) {
	t.digit, t.repeats = max(t.digit, s.next.digit), s.next.repeats
	s.next = textInput{}
	s.add(t)
}

// changeLastText reports whether the last event is text.
func (s *stream) changeLastText(change func(*textInput)) bool {
	if len(s.events) == 0 {
		return false
	}
	last := &s.events[len(s.events)-1]
	t, isText := (*last).(textInput)
	if isText {
		change(&t)
		*last = t
	}
	return isText
}

// types reports whether the key writes a character. On macOS it does with Option too.
func (c chord) types() bool {
	others := c.modifiers &^ key.ModShift
	r, size := utf8.DecodeRuneInString(string(c.name))
	isCharacter := c.name == key.NameSpace || size == len(c.name) && !isKeySymbol(r)
	return isCharacter && (others == 0 || isMacOS && others == key.ModAlt)
}

// isKeySymbol knows the signs by which Gio names keys such as Enter and the arrows.
func isKeySymbol(r rune) bool { return '←' <= r && r <= '⇿' || '⌀' <= r && r <= '⏿' }

// digit is the one that the key has in its place, or zero.
func (c chord) digit() rune {
	if len(c.name) == 1 && '0' <= c.name[0] && c.name[0] <= '9' && c.modifiers == 0 {
		return rune(c.name[0])
	}
	return 0
}
