package ring

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Shorten cuts text to limit characters, the last of them an ellipsis.
func Shorten(text string, limit int) string {
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	return string([]rune(text)[:limit-1]) + "…"
}

// Reveal spells out the characters that could disguise text or drive a
// terminal, such as <U+202E>. Tabs and line breaks stay.
func Reveal(text string) string {
	return SpellOut(strings.ReplaceAll(text, "\r\n", "\n"), isDisguising)
}

// SpellOut writes each hidden character as its code point.
func SpellOut(text string, isHidden func(rune) bool) string {
	var out strings.Builder
	for _, r := range text {
		if isHidden(r) {
			fmt.Fprintf(&out, "<%U>", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// RevealLine is Reveal for text that must stay on one line.
func RevealLine(text string) string { return strings.Join(strings.Fields(Reveal(text)), " ") }

func isDisguising(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r) && r != '\n' && r != '\t'
	}
	// Joiners and direction marks are left alone: emoji and several scripts need them.
	const overrides = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
	const invisible = "\u200b\u2028\u2029\u2060\ufeff"
	return unicode.IsControl(r) || strings.ContainsRune(overrides+invisible, r)
}

// Literal spells out every character that has no shape of its own. It is
// stricter than Reveal, since in a permission prompt a carriage return, a joiner
// or a no-break space changes what runs.
func Literal(text string) string {
	return SpellOut(text, func(r rune) bool {
		return r != '\n' && r != '\t' && (!unicode.IsPrint(r) || unicode.In(r, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point))
	})
}

// LiteralLine is Literal for text that must stay on one line.
func LiteralLine(text string) string { return strings.ReplaceAll(Literal(text), "\n", "<U+000A>") }

// StripColors removes a terminal's escape sequences, as ECMA-48 has them. None
// goes past its line, so one that never ends cannot take the rest of the text with it.
func StripColors(text string) string {
	const escape = "\x1b"
	if !strings.Contains(text, escape) {
		return text
	}
	parts := strings.Split(text, escape)
	for i, part := range parts[1:] {
		parts[i+1] = afterSequence(part)
	}
	return strings.Join(parts, "")
}

// afterSequence takes the text that follows an escape character.
func afterSequence(text string) string {
	if text != "" && strings.Contains("]PX^_", text[:1]) { // a string, such as a link's address
		end := strings.IndexAny(text+"\n", "\a\n")
		return strings.TrimPrefix(text[end:], "\a")
	}
	text, hasParameters := strings.CutPrefix(text, "[")
	text = strings.TrimLeftFunc(text, func(r rune) bool { return ' ' <= r && r <= '/' || hasParameters && '0' <= r && r <= '?' })
	if text != "" && '0' <= text[0] && text[0] <= '~' { // the final character
		return text[1:]
	}
	return text
}

// stripTags removes Unicode's tag characters, which spell words that are never
// drawn. The flags of England, Scotland and Wales are made of them, and stay.
func stripTags(text string) string {
	isTag := func(r rune) bool { return 0xE0000 <= r && r <= 0xE007F }
	var out strings.Builder
	for {
		start := strings.IndexFunc(text, isTag)
		if start < 0 {
			return out.String() + text
		}
		rest := strings.TrimLeftFunc(text[start:], isTag)
		tags := text[start : len(text)-len(rest)]
		out.WriteString(text[:start])
		switch strings.Map(func(r rune) rune { return r - 0xE0000 }, tags) {
		case "gbeng\x7f", "gbsct\x7f", "gbwls\x7f":
			out.WriteString(tags)
		}
		text = rest
	}
}
