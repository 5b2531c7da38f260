package desktop

import (
	"runtime"
	"slices"
	"strings"
	"unicode/utf16"
)

// On Windows, Gio drops each typed UTF-16 unit that Go does not call printable:
// the halves of an emoji, and the characters below. Those pass through Gio as
// stand-ins from the Byzantine musical symbols, which no keyboard has.
const firstStandIn = 0x1D000

var unprintable = slices.Concat(
	[]rune{0xA0, 0xAD, 0x202F, 0x205F, 0x2060, 0x3000}, // spaces, the soft hyphen and the word joiner
	runesFrom(0x2000, 0x200F),                          // more spaces, joiners and direction marks
	runesFrom(0xE0020, 0xE007F),                        // the tags in a region's flag
)

func runesFrom(first, last rune) (runes []rune) {
	for r := first; r <= last; r++ {
		runes = append(runes, r)
	}
	return runes
}

// characters turns the units of WM_CHAR into characters that Gio takes.
type characters struct{ previous rune }

// forGio leaves the first half of a pair as it is, for Gio to drop.
func (c *characters) forGio(unit rune) rune {
	r := unit
	if pair := utf16.DecodeRune(c.previous, unit); utf16.RuneLen(pair) == 2 {
		r = pair
	}
	c.previous = unit
	if i := slices.Index(unprintable, r); i >= 0 {
		return firstStandIn + rune(i)
	}
	return r
}

// AsTyped returns what the person typed, given the text of Gio's EditEvent.
func AsTyped(text string) string {
	if runtime.GOOS != "windows" {
		return text
	}
	return strings.Map(fromStandIn, text)
}

func fromStandIn(r rune) rune {
	if i := int(r - firstStandIn); 0 <= i && i < len(unprintable) {
		return unprintable[i]
	}
	return r
}
