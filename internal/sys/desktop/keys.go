package desktop

import (
	"runtime"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// standInKeys are the true names of the keys that keyForGio has changed.
var standInKeys = map[string]string{"F11": "Insert", "F12": "Menu"}

// macKeys is what the keys of a US keyboard show, by their codes on macOS. The
// last is the space bar, and the other spaces are keys that show no character.
const macKeys = "ASDFHGZXCV BQWERYT123465=97-80]OU[IP LJ'K;\\,/NM.  "

// keyPlaces maps what a key typed on macOS, in capitals, to what a US keyboard has there.
var keyPlaces sync.Map

// notePlace runs before Gio hears of a key. isPlain means that no modifier is down.
func notePlace(characters string, code uint16, isPlain bool) {
	characters = strings.ToUpper(characters)
	if int(code) >= len(macKeys) || macKeys[code] == ' ' {
		keyPlaces.Delete(characters)
		return
	}
	keyPlaces.Store(characters, place{rune(macKeys[code]), isPlain})
}

type place struct {
	key     rune
	isPlain bool
}

func placeOf(characters string) place {
	found, _ := keyPlaces.Load(strings.ToUpper(characters))
	p, _ := found.(place)
	return p
}

// KeyName returns the name that a key has in any layout, given Gio's. Windows
// names keys by their place already, and so does the package keyboard on X11.
func KeyName(name string, isShortcut bool) string {
	if trueName, ok := standInKeys[name]; ok && runtime.GOOS == "windows" {
		return trueName
	}
	r, _ := utf8.DecodeRuneInString(name)
	if p := placeOf(name); isShortcut && p.key != 0 && r > unicode.MaxASCII && (unicode.IsDigit(p.key) || !unicode.Is(unicode.Latin, r)) {
		return string(p.key)
	}
	return name
}

// DigitOf is the digit of the key that has just typed text, or zero. It is for
// macOS, where Gio gives the text ahead of the key.
func DigitOf(text string) rune {
	if p := placeOf(text); p.isPlain && unicode.IsDigit(p.key) {
		return p.key
	}
	return 0
}
