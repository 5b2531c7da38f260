package typeset

import (
	"bytes"
	"cmp"
	_ "embed"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/width"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset/sysfont"
)

// A Font is one of the embedded fonts.
type Font uint8

// The embedded fonts. Bold and Italic can be combined.
const (
	Regular Font = iota
	Bold
	Italic
	_
	Mono
)

var (
	//go:embed fonts/Inter-Regular.otf
	regularFile []byte
	//go:embed fonts/Inter-SemiBold.otf
	boldFile []byte
	//go:embed fonts/Inter-Italic.otf
	italicFile []byte
	//go:embed fonts/Inter-SemiBoldItalic.otf
	boldItalicFile []byte
	//go:embed fonts/JetBrainsMono-Regular.ttf
	monoFile []byte
)

// fonts finds a face for each character. Everything is loaded at first use,
// and the system's fonts only for a character that the embedded ones lack.
type fonts struct {
	embedded [Mono + 1]*font.Face
	system   sysfont.Finder
	// found leads from a shaped face back to its font.
	found map[*font.Face]*sysfont.Font
}

func (f *fonts) own(which Font) *font.Face {
	if f.embedded[which] == nil {
		file := [...][]byte{regularFile, boldFile, italicFile, boldItalicFile, monoFile}[which]
		face, err := font.ParseTTF(bytes.NewReader(file))
		if err != nil {
			panic(err) // only a broken build can get here
		}
		f.embedded[which] = face
	}
	return f.embedded[which]
}

func has(face *font.Face, r rune) bool {
	_, ok := face.NominalGlyph(r)
	return ok
}

// spellOut writes as code points the characters that a span's embedded font
// lacks, and those that would join the one before.
func (f *fonts) spellOut(span Span) string {
	face := f.own(span.Font)
	return ring.SpellOut(span.Text, func(r rune) bool {
		return r != '\n' && r != '\t' && (!has(face, r) || unicode.IsMark(r) || harfbuzz.IsDefaultIgnorable(r))
	})
}

const (
	joiner  = '\u200d'
	asEmoji = '\ufe0f'
)

// isPicture reports whether r is an emoji even with no selector after it.
// Among the older symbols, those are the wide ones.
func isPicture(r rune) bool {
	return 0x231a <= r && r <= 0x2b55 && isWide(r) || 0x1f000 <= r && r <= 0x1faff
}

func isWide(r rune) bool {
	kind := width.LookupRune(r).Kind()
	return kind == width.EastAsianWide || kind == width.EastAsianFullwidth
}

// pick returns the face for text[i]. previous is the face of the character before.
func (f *fonts) pick(text []rune, i int, which Font, previous *font.Face) *font.Face {
	r := text[i]
	if r > unicode.MaxASCII && previous != nil {
		attached := text[i-1] == joiner || unicode.IsMark(r)
		if harfbuzz.IsDefaultIgnorable(r) || attached && has(previous, r) {
			return previous
		}
	}
	emoji := i+1 < len(text) && text[i+1] == asEmoji
	if own := f.own(which); !emoji && (has(own, r) || unicode.IsSpace(r) || harfbuzz.IsDefaultIgnorable(r)) {
		return own
	}
	emoji = emoji || isPicture(r)
	if found := f.system.Find(sysfont.Character{Rune: r, Emoji: emoji, Bold: which&Bold != 0}); found != nil {
		if f.found == nil {
			f.found = map[*font.Face]*sysfont.Font{}
		}
		f.found[found.Face] = found
		return found.Face
	}
	return f.own(which) // draws a box
}

// of returns the font that a face belongs to.
func (f *fonts) of(face *font.Face) *sysfont.Font {
	return cmp.Or(f.found[face], &sysfont.Font{Face: face})
}

// KeepFontChoices names a file by which later processes find the system's fonts sooner.
func (s *Setter) KeepFontChoices(file string) { s.fonts.system.File = file }

// UsedSystemFonts reports whether any text has needed more than the embedded fonts.
func (s *Setter) UsedSystemFonts() bool { return s.fonts.system.IsUsed() }
