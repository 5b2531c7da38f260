package typeset

import (
	"math"
	"unicode"
	"unicode/utf8"
)

// Measure returns the width of spans on one line, and of their widest word.
// It adds up characters without shaping them, which is a hundred times as
// fast as Set, and misses only what kerning and joining change.
func (s *Setter) Measure(spans ...Span) (width, widestWord int) {
	var x, wordStart, widest float32
	column := 0
	for _, span := range spans {
		x += float32(2 * span.Padding)
		for _, r := range span.Text {
			cells := 1
			if r == '\t' {
				r, cells = ' ', tabStop-column%tabStop
			}
			if r >= utf8.RuneSelf && isWide(r) { // a line may break before it
				wordStart = x
			}
			column += cells
			x += float32(cells*span.Size) * s.advance(r, span.Font)
			if r == ' ' {
				wordStart = x
			}
			widest = max(widest, x-wordStart)
		}
	}
	return int(math.Round(float64(x))), int(math.Round(float64(widest)))
}

// advance is a character's width in ems.
func (s *Setter) advance(r rune, which Font) float32 {
	if r < utf8.RuneSelf && s.advances[which][r] > 0 {
		return s.advances[which][r]
	}
	face := s.fonts.pick([]rune{r}, 0, which, nil)
	glyph, _ := face.NominalGlyph(r) // or the box that stands for it
	advance := face.HorizontalAdvance(glyph) / float32(face.Upem())
	if r < utf8.RuneSelf {
		s.advances[which][r] = advance
	} else if unicode.In(r, unicode.Mn, unicode.Cf) {
		return 0
	}
	return advance
}
