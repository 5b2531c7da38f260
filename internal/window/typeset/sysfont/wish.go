package sysfont

import (
	"fmt"
	"unicode"

	"github.com/go-text/typesetting/language"
)

// A Wish is a character, and how it should look.
type Wish struct {
	Rune        rune
	Emoji, Bold bool
}

// isMetBy refuses a blank emoji, which would leave no sign of itself.
func (w Wish) isMetBy(font *Font) bool {
	if w.Emoji {
		return font.Draws(w.Rune)
	}
	return font.has(w.Rune)
}

// kind names the characters that one font is likely to serve.
func (w Wish) kind() string {
	kind := w.script().String()
	switch {
	case w.Emoji:
		return "emoji"
	case !w.script().Strong():
		const signsTogether = 128
		kind = fmt.Sprintf("signs from %U", w.Rune/signsTogether*signsTogether)
	}
	if w.Bold {
		kind += ", bold"
	}
	return kind
}

// typical is a common character of the same kind. For a script, it begins the longest range of letters below U+10000.
func (w Wish) typical() Wish {
	script := w.script()
	switch {
	case w.Emoji:
		w.Rune = '🎉'
	case script.Strong():
		var longest rune
		for _, r := range language.ScriptRanges {
			if r.Script == script && r.End <= 0xffff && unicode.IsLetter(r.Start) && r.End-r.Start > longest {
				longest = r.End - r.Start
				w.Rune = r.Start
			}
		}
	}
	return w
}

func (w Wish) script() language.Script { return language.LookupScript(w.Rune) }
