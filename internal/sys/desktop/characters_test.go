package desktop

import (
	"testing"
	"unicode"
	"unicode/utf16"
)

// throughGio passes units on as Gio's window procedure does.
func throughGio(units ...uint16) (text string) {
	var c characters
	for _, unit := range units {
		if r := c.forGio(rune(unit)); unicode.IsPrint(r) {
			text += string(fromStandIn(r))
		}
	}
	return text
}

func TestWhatIsTypedOnWindowsArrivesWhole(t *testing.T) {
	for name, typed := range map[string]string{
		"plain":         "a é 字",
		"emoji":         "👍👍🏽𠮷",
		"joined emoji":  "👩\u200d💻",
		"French spaces": "oui\u00a0? non\u202f!",
		"Persian":       "می\u200cروم",
		"Japanese":      "はい\u3000いいえ",
		"all stand-ins": string(unprintable),
	} {
		if got := throughGio(utf16.Encode([]rune(typed))...); got != typed {
			t.Errorf("%s: %q arrived as %q", name, typed, got)
		}
	}
}

func TestControlKeysAndLoneHalvesTypeNothingOnWindows(t *testing.T) {
	if got := throughGio('\r', 0xD83D, 'a', 0xDC4D, '\b', 0x1B); got != "a" {
		t.Errorf("got %q", got)
	}
}
