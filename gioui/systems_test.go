package gioui

import (
	"image"
	"strings"
	"testing"
	"time"
	"unicode"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/keyboard"
)

// A platform delivers keys to a screen in the order that its part of Gio does, or on X11 the package keyboard.
type platform string

const (
	onX11     platform = "X11"
	onWayland platform = "Wayland"
	onWindows platform = "Windows"
	onMacOS   platform = "macOS"
)

// onEverySystem runs a test with each system's order. open makes a screen there.
func onEverySystem(t *testing.T, test func(t *testing.T, open func(...ring.Request) *screen)) {
	for _, on := range []platform{onX11, onWayland, onWindows, onMacOS} {
		t.Run(string(on), func(t *testing.T) {
			defer func(was bool) { isMacOS = was }(isMacOS)
			isMacOS = on == onMacOS
			test(t, func(requests ...ring.Request) *screen {
				s := newScreen(t, requests...)
				s.system = on
				if on == onX11 {
					s.Keyboard = &s.x11
				}
				return s
			})
		})
	}
}

type fakeKeyboard struct{ events []keyboard.Event }

func (k *fakeKeyboard) Take() []keyboard.Event {
	events := k.events
	k.events = nil
	return events
}

func (*fakeKeyboard) Settle()                  {}
func (*fakeKeyboard) SetCaret(image.Rectangle) {}
func (*fakeKeyboard) EndWord()                 {}

func (s *screen) fromX11(e keyboard.Event) {
	e.Time = s.eventTime()
	s.x11.events = append(s.x11.events, e)
}

// eventTime puts each event after the last, even within one tick of the clock.
func (s *screen) eventTime() time.Duration {
	s.lastEvent = max(s.lastEvent+time.Millisecond, time.Duration(s.clock.UnixNano()))
	return s.lastEvent
}

func (s *screen) setFocus(has bool) {
	s.Focused = has
	if s.system == onX11 {
		s.fromX11(keyboard.Event{Kind: map[bool]keyboard.Kind{true: keyboard.Focused, false: keyboard.Unfocused}[has]})
	}
	s.router.Queue(key.FocusEvent{Focus: has})
	s.frame()
}

// keyDown presses a key that types text, if any, and leaves it down. It repeats if it is down already.
func (s *screen) keyDown(c chord, text string) {
	repeats := s.held == c.name
	s.held = c.name
	press := func() {
		if s.system != onWayland || isNamedByXKB(c.name) {
			s.router.Queue(key.Event{Name: c.name, Modifiers: c.modifiers})
		}
	}
	write := func() {
		if text != "" {
			s.replace(s.caret, text)
		}
	}
	switch s.system {
	case onX11:
		e := keyboard.Event{Kind: keyboard.Pressed, Text: string(c.name), Repeats: repeats}
		for name, inGio := range gioNames {
			if inGio == c.name && name != "ISO_Left_Tab" {
				e.Text = name
			}
		}
		e.Ctrl, e.Alt, e.Shift = c.modifiers.Contain(key.ModCtrl), c.modifiers.Contain(key.ModAlt), c.modifiers.Contain(key.ModShift)
		s.fromX11(e)
		if text != "" {
			s.fromX11(keyboard.Event{Kind: keyboard.Typed, Text: text})
		}
	case onMacOS:
		write()
		press()
	default:
		press()
		write()
	}
}

// isNamedByXKB is false for a letter that Gio has no name for on Wayland.
func isNamedByXKB(name key.Name) bool {
	return !strings.ContainsFunc(string(name), func(r rune) bool { return r > unicode.MaxASCII && unicode.IsLetter(r) })
}

func (s *screen) keyUp(c chord) {
	s.held = ""
	if s.system != onX11 {
		s.router.Queue(key.Event{Name: c.name, Modifiers: c.modifiers, State: key.Release})
	}
}

// form replaces an input method's word, and unless isDone leaves the new one unfinished.
func (s *screen) form(word string, isDone bool) {
	if s.system == onX11 {
		s.fromX11(keyboard.Event{Kind: map[bool]keyboard.Kind{true: keyboard.Typed, false: keyboard.Forming}[isDone], Text: word})
		return
	}
	replaced := s.caret
	if s.word.Start != s.word.End {
		replaced = s.word
	}
	end := replaced.Start + len([]rune(word))
	s.word, s.caret = key.Range{Start: replaced.Start, End: end}, key.Range{Start: end, End: end}
	if isDone {
		s.word = key.Range{Start: -1, End: -1}
	}
	s.router.Queue(key.EditEvent{Range: replaced, Text: word}, key.CompositionEvent(s.word), key.SelectionEvent(s.caret))
}
