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
	found      map[Wish]*Font
	opened     map[fontscan.Location]*Font
}

// Find returns nil if no font has the character.
func (f *Finder) Find(w Wish) *Font {
	if !f.IsUsed() {
		f.start(readRemembered(f.File))
	}
	if _, isKnown := f.found[w]; !isKnown {
		f.found[w] = f.choose(w)
	}
	return f.found[w]
}

// IsUsed reports whether a font was ever asked for.
func (f *Finder) IsUsed() bool { return f.found != nil }

func (f *Finder) start(r *remembered) {
	f.remembered = r
	f.found = map[Wish]*Font{}
	f.opened = map[fontscan.Location]*Font{}
}

func (f *Finder) choose(w Wish) *Font {
	usual := f.open(f.remembered.Choices[w.kind()].Font)
	if w.isMetBy(usual) {
		return usual
	}
	location := f.index.locate(w)
	font := f.open(location)
	if !w.isMetBy(font) {
		return nil
	}
	if usual == nil && !f.isRare(w) {
		f.remembered.Choices[w.kind()] = choice{For: w, Font: location}
		f.remembered.save()
	}
	return font
}

// isRare reports whether the best font for a character's kind lacks it. The
// font that has it may be a last resort, which must not stand for the whole kind.
func (f *Finder) isRare(w Wish) bool {
	typical := w.typical()
	best := f.open(f.index.locate(typical))
	return typical.isMetBy(best) && !w.isMetBy(best)
}

// open returns nil for a font that cannot be read.
func (f *Finder) open(location fontscan.Location) *Font {
	if _, isKnown := f.opened[location]; !isKnown {
		f.opened[location], _ = open(location) // its characters are then drawn as boxes
	}
	return f.opened[location]
}
