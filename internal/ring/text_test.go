package ring

import (
	"strings"
	"testing"
)

func TestStripColors(t *testing.T) {
	for text, want := range map[string]string{
		"\x1b[1;31mFAIL\x1b[0m é":                     "FAIL é",
		"\x1b[38:2::1:2:3m日本\x1b[m\x1b[?25l\x1b[2K\r": "日本\r",
		"\x1b]8;;https://é.org\x1b\\link\x1b]8;;\a.":  "link.",
		"\x1b(Ba\x1b7b\x1bP1$r\x1b\\c":                "abc",
		"a\x1b]never ends\nb\x1b[1;\nc\x1b\nd\x1b":    "a\nb\nc\nd",
		"\x1b\x1b[0m[0m":                              "[0m",
	} {
		if got := StripColors(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func BenchmarkStripColors(b *testing.B) {
	log := strings.Repeat("\x1b[32mPASS\x1b[0m src/some/module.test.ts (12 ms)\n", 5000)
	for b.Loop() {
		StripColors(log)
	}
}

func TestAnOptionIsOnlyWhatIsShownOfIt(t *testing.T) {
	const wales = "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F"
	for option, want := range map[string]string{
		"Keep them\x1b]0;, no, delete them\a": "Keep them",
		"\x1b[32mgreen\x1b[0m":                "green",
		"Yes\U000E006E\U000E006F!":            "Yes!",
		"Wales " + wales:                      "Wales " + wales,
	} {
		if got := (Request{}).AsShown([]string{option})[0]; got != want {
			t.Errorf("%q is shown as %q", option, got)
		}
	}
}
