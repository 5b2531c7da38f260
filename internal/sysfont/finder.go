// Package sysfont finds and reads the system's fonts, for the characters that
// Ring's own lack. It reads no more of them than the text at hand needs.
package sysfont

import (
	"fmt"

	"github.com/go-text/typesetting/fontscan"
	"github.com/go-text/typesetting/language"
)

// A Wish is a character, and how it should look.
type Wish struct {
	Rune        rune
	Emoji, Bold bool
}

// A Finder finds fonts. The zero value is ready. One goroutine owns it.
type Finder struct {
	// File, if set, is where choices are kept for later processes. It is read at first use.
	File string

	index  index
	recent *recent
	found  map[Wish]*Font
	opened map[fontscan.Location]*Font
}

// Find returns nil if no font has the character.
func (f *Finder) Find(w Wish) *Font {
	if f.found == nil {
		f.recent = readRecent(f.File)
		f.found = map[Wish]*Font{}
		f.opened = map[fontscan.Location]*Font{}
	}
	if _, isKnown := f.found[w]; !isKnown {
		f.found[w] = f.choose(w)
	}
	return f.found[w]
}

// IsUsed reports whether a font was ever asked for.
func (f *Finder) IsUsed() bool { return f.found != nil }

func (f *Finder) choose(w Wish) *Font {
	usual, hasUsual := f.recent.Fonts[w.kind()]
	if font := f.open(usual); w.isMetBy(font) {
		return font
	}
	location := f.index.locate(w)
	font := f.open(location)
	if !w.isMetBy(font) {
		return nil
	}
	// A sign that is no emoji may be asked for as one, and its font must not stand for them all.
	if isTypical := !w.Emoji || font.Draws('🎉'); isTypical && (!hasUsual || f.open(usual) == nil) {
		f.recent.add(w.kind(), location)
	}
	return font
}

// open returns nil for a font that cannot be read.
func (f *Finder) open(location fontscan.Location) *Font {
	if _, isKnown := f.opened[location]; !isKnown {
		f.opened[location], _ = open(location) // its characters are then drawn as boxes
	}
	return f.opened[location]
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

func (w Wish) script() language.Script { return language.LookupScript(w.Rune) }
