// Package keyboard reads the keys of an X11 window in Gio's place. Gio names a
// key only by a Latin symbol, and its IBus client has the wrong key codes and
// lets a key overtake the word that it ends.
package keyboard

import "time"

// A Kind says what an Event tells of.
type Kind int

// The kinds. Forming gives the whole of the word that an input method has not
// finished, and Typed replaces that word. At Unfocused it becomes ordinary text.
const (
	Pressed Kind = iota
	Typed
	Forming
	Focused
	Unfocused
)

// An Event is one thing that the keyboard or an input method did.
type Event struct {
	Kind Kind
	// Text is what was typed, or the key's name: a capital, digit or sign, or
	// else X11's name, such as "Return". A key has the same name in any script.
	Text                    string
	Ctrl, Shift, Alt, Super bool
	// Repeats is set for a key that has not come up since its last press.
	Repeats bool
	// Time is by the display's clock, as is that of a click.
	Time time.Duration
}

// usKeys are the four rows of a US keyboard, by X11's key codes.
var usKeys = map[uint32]string{10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'", 52: "ZXCVBNM,./"}

// usKey is what the key in that place shows on a US keyboard, or zero.
func usKey(code uint32) rune {
	for first, row := range usKeys {
		if code-first < uint32(len(row)) {
			return rune(row[code-first])
		}
	}
	return 0
}
