//go:build desktop

package gioui

import "testing"

func TestOptionsThatNoFontDrawsCanBeToldApart(t *testing.T) {
	// No font has the first two, and the third is blank in those that have it.
	s := newScreen(t, ask("a", "?", "\U0001FAFE", "\U0001FAFF", "\u2800", "né 好 👍🏽 🇫🇷"))
	for _, want := range []string{"<U+1FAFE>", "<U+1FAFF>", "<U+2800>", "né 好 👍🏽 🇫🇷"} {
		equal(t, "it shows "+want, s.shows(want), true)
	}
}
