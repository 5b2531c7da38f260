package sysfont

import (
	"fmt"
	"unicode"

	"github.com/go-text/typesetting/language"
)

// A Character is a rune, and how it should look.
type Character struct {
	Rune        rune
	Emoji, Bold bool
}

// isIn refuses a blank emoji, which would leave no sign of itself.
func (c Character) isIn(font *Font) bool {
	if c.Emoji {
		return font.Draws(c.Rune)
	}
	return font.has(c.Rune)
}

// kind names the characters that one font is likely to serve.
func (c Character) kind() string {
	kind := c.script().String()
	switch {
	case c.Emoji:
		return "emoji"
	case !c.script().Strong():
		const signsTogether = 128
		kind = fmt.Sprintf("signs from %U", c.Rune/signsTogether*signsTogether)
	}
	if c.Bold {
		kind += ", bold"
	}
	return kind
}

// typical is a common character of the same kind. For a script, it begins the longest range of letters below U+10000.
func (c Character) typical() Character {
	script := c.script()
	switch {
	case c.Emoji:
		c.Rune = '🎉'
	case script.Strong():
		var longest rune
		for _, r := range language.ScriptRanges {
			if r.Script == script && r.End <= 0xffff && unicode.IsLetter(r.Start) && r.End-r.Start > longest {
				longest = r.End - r.Start
				c.Rune = r.Start
			}
		}
	}
	return c
}

func (c Character) script() language.Script { return language.LookupScript(c.Rune) }
