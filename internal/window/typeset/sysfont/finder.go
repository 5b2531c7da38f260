// Package sysfont finds and reads the system's fonts, for the characters that
// Ring's own lack. It reads no more of them than the text at hand needs.
package sysfont

import "github.com/go-text/typesetting/fontscan"

// A Finder finds fonts. The zero value is ready. One goroutine owns it.
type Finder struct {
	// File, if set, is where choices are kept for later processes. It is read at first use.
	File string

	index      index
	remembered *remembered
	found      map[Character]*Font
	opened     map[fontscan.Location]*Font
}

// Find returns nil if no font has the character.
func (f *Finder) Find(c Character) *Font {
	if !f.IsUsed() {
		f.start(readRemembered(f.File))
	}
	if _, isKnown := f.found[c]; !isKnown {
		f.found[c] = f.choose(c)
	}
	return f.found[c]
}

// IsUsed reports whether a font was ever asked for.
func (f *Finder) IsUsed() bool { return f.found != nil }

func (f *Finder) start(r *remembered) {
	f.remembered = r
	f.found = map[Character]*Font{}
	f.opened = map[fontscan.Location]*Font{}
}

func (f *Finder) choose(c Character) *Font {
	usual := f.open(f.remembered.Choices[c.kind()].Font)
	if c.isIn(usual) {
		return usual
	}
	location := f.index.locate(c)
	font := f.open(location)
	if !c.isIn(font) {
		return nil
	}
	if usual == nil && !f.isRare(c) {
		f.remembered.Choices[c.kind()] = choice{For: c, Font: location}
		f.remembered.save()
	}
	return font
}

// isRare reports whether the best font for a character's kind lacks it. The
// font that has it may be a last resort, which must not stand for the whole kind.
func (f *Finder) isRare(c Character) bool {
	typical := c.typical()
	best := f.open(f.index.locate(typical))
	return typical.isIn(best) && !c.isIn(best)
}

// open returns nil for a font that cannot be read.
func (f *Finder) open(location fontscan.Location) *Font {
	if _, isKnown := f.opened[location]; !isKnown {
		f.opened[location], _ = open(location) // its characters are then drawn as boxes
	}
	return f.opened[location]
}
