package keyboard

import (
	"cmp"
	"unicode"
)

// The bits of a stroke's state.
const (
	shiftHeld   = 1 << 0
	ctrlHeld    = 1 << 2
	altHeld     = 1 << 3
	superHeld   = 1 << 6
	altGrHeld   = 1 << 7
	layoutShift = 13
	mostLayouts = 4
)

// X11's symbols.
const enter, keypadEnter, escape, backspace = 0xff0d, 0xff8d, 0xff1b, 0xff08

func (s stroke) isShortcut() bool { return s.state&(ctrlHeld|altHeld|superHeld) != 0 }

// isModifier also knows AltGr and the keys that lock or change the layout.
func (s stroke) isModifier() bool {
	return 0xffe1 <= s.symbol && s.symbol <= 0xffee || 0xfe01 <= s.symbol && s.symbol <= 0xfe13 || s.symbol == 0xff7e || s.symbol == 0xff7f
}

// types reports whether the key is a character, a dead key or the Compose key.
func (s stroke) types() bool {
	const compose, firstDead, lastDead = 0xff20, 0xfe50, 0xfe93
	return !unicode.IsControl(characterOf(s.symbol)) || s.symbol == compose || firstDead <= s.symbol && s.symbol <= lastDead
}

func (s stroke) closesTab() bool {
	return (s.symbol == enter || s.symbol == keypadEnter || s.symbol == escape) && s.state&shiftHeld == 0
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isASCII(r rune) bool { return ' ' < r && r <= '~' }

// name is Event.Text for a key.
func (d *display) name(s stroke) string {
	typed := characterOf(s.symbol)
	place := usKey(s.code)
	switch {
	case !unicode.IsGraphic(typed) || typed == ' ':
		return nameOf(s.symbol)
	case isASCII(typed) && (s.isShortcut() || isDigit(typed)): // it keeps its own name
	case isDigit(place) && s.state&(shiftHeld|altGrHeld) == 0: // a digit row that types other signs, as in French
		if shifted := d.character(s.code, int(s.state>>layoutShift)%mostLayouts, 1); isDigit(shifted) {
			return string(shifted)
		}
		return string(place)
	case !isASCII(typed) && !isDigit(place) && !unicode.Is(unicode.Latin, typed): // another script
		typed = cmp.Or(d.latinLetter(s.code), place, typed)
	}
	return string(unicode.ToUpper(typed))
}

// latinLetter is the key's letter in another of the person's layouts, or zero.
func (d *display) latinLetter(code uint32) rune {
	for layout := range mostLayouts {
		if r := d.character(code, layout, 0); 'a' <= r && r <= 'z' {
			return r
		}
	}
	return 0
}
