package typeset

import (
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/text/unicode/bidi"
)

// A Mode says how far text may decide its own order and fonts.
type Mode uint8

const (
	// Natural orders text by Unicode's rules, as prose is read.
	Natural Mode = iota
	// Logical puts words, digits and signs from left to right as they are
	// stored, which is how a program reads them. Only the letters within a
	// Hebrew or Arabic word run the other way.
	Logical
	// Plain is the safest: one glyph of an embedded font for each character,
	// from left to right. Any other character is spelled out, as <U+05D0>.
	Plain
)

// segments splits text by direction and script.
func (s *Setter) segments(whole shaping.Input, face *font.Face, mode Mode) (segments []shaping.Input) {
	if mode == Natural {
		return s.segmenter.Split(whole, oneFace{face})
	}
	for part := whole; part.RunStart < whole.RunEnd; part.RunStart = part.RunEnd {
		part.RunEnd, part.Direction = logicalRun(whole.Text, part.RunStart)
		for _, segment := range s.segmenter.Split(part, oneFace{face}) {
			segment.Direction = part.Direction // Unicode would turn a sign between two Arabic digits
			segments = append(segments, segment)
		}
	}
	return segments
}

// logicalRun finds the end of what begins at start: a word in right-to-left
// letters, or all that comes before the next one.
func logicalRun(text []rune, start int) (end int, direction di.Direction) {
	inWord := isRightToLeftLetter(text[start])
	end = start + 1
	for end < len(text) && (isRightToLeftLetter(text[end]) == inWord || unicode.IsMark(text[end])) {
		end++
	}
	if inWord {
		return end, di.DirectionRTL
	}
	return end, di.DirectionLTR
}

// oneFace keeps the segmenter from splitting by face, which shape does itself.
type oneFace struct{ face *font.Face }

func (f oneFace) ResolveFace(rune) *font.Face { return f.face }

// RightToLeftMark makes a line run from the right, whatever follows it.
const RightToLeftMark = '\u200f'

// StartsRightToLeft reports whether a line of prose runs from the right.
func StartsRightToLeft(text string) bool {
	for _, r := range text {
		if r == RightToLeftMark {
			return true
		}
		if unicode.IsLetter(r) {
			return isRightToLeftLetter(r)
		}
	}
	return false
}

func isRightToLeftLetter(r rune) bool {
	properties, _ := bidi.LookupRune(r)
	return (properties.Class() == bidi.R || properties.Class() == bidi.AL) && unicode.IsLetter(r)
}
