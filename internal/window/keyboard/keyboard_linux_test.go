package keyboard

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// The symbols of keys that are no ASCII character.
var symbols = map[string]uint32{
	"Return": enter, "Escape": escape, "BackSpace": backspace, "Shift": 0xffe1, "Compose": 0xff20, "dead_quote": 0xfe57,
}

const composeTable = `<dead_diaeresis> <space> : "\""
<dead_diaeresis> <a> : "ä"
<dead_diaeresis> <A> : "Ä"
<Multi_key> <s> <s> : "ß"
`

// newKeyboard has no display and no input method.
func newKeyboard(t *testing.T) *Keyboard {
	table := filepath.Join(t.TempDir(), "compose")
	if err := os.WriteFile(table, []byte(composeTable), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("XCOMPOSEFILE", table)
	t.Setenv("LC_ALL", "C")
	k := &Keyboard{wake: func() {}, hasFocus: true}
	t.Cleanup(k.sequence.close)
	return k
}

func strokeOf(name string) stroke {
	symbol, isNamed := symbols[name]
	if !isNamed {
		symbol = uint32(name[0])
	}
	return stroke{symbol: symbol, code: 100 + symbol%150}
}

// play presses and releases keys. One with + before it is only pressed, and one with - only released.
func play(k *Keyboard, script string) string {
	for step := range strings.FieldsSeq(script) {
		s := strokeOf(strings.TrimLeft(step, "+-"))
		if step[0] != '-' {
			k.handleKey(s)
		}
		if s.released = true; step[0] != '+' {
			k.handleKey(s)
		}
	}
	var out strings.Builder
	for _, e := range k.Take() {
		switch {
		case e.Kind == Typed:
			out.WriteString(e.Text)
		case e.Text == "Return" && e.Repeats:
			out.WriteString("↻")
		case e.Text == "Return" || e.Text == "Escape":
			out.WriteString("[" + e.Text + "]")
		}
	}
	return out.String()
}

func TestKeysBecomeTextInOrder(t *testing.T) {
	for script, want := range map[string]string{
		"a 1 Return":                       "a1[Return]",
		"dead_quote a dead_quote Shift A":  "äÄ",
		"dead_quote b":                     `"b`,
		"dead_quote b dead_quote Return":   `"b"[Return]`,
		"dead_quote Escape a Escape":       "a[Escape]",
		"dead_quote BackSpace a":           "a",
		"Compose s s Compose s Return":     "ß[Return]",
		"+Return +Return +Return -Return":  "[Return]↻↻",
		"+Return +Return -Return Return":   "[Return]↻[Return]",
		"+a +Return -a +Return -Return +a": "a[Return]↻a",
	} {
		if got := play(newKeyboard(t), script); got != want {
			t.Errorf("%s gave %q, want %q", script, got, want)
		}
	}
}

func TestAKeyThatWentDownInAnotherWindowDoesNothingUntilItComesUp(t *testing.T) {
	k := newKeyboard(t)
	k.earlier.add(strokeOf("Return").code)
	k.earlier.add(strokeOf("r").code)
	if got, want := play(k, "+Return +r b +Return -Return -r r Return"), "br[Return]"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
