package editor

import (
	"image"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/segmenter"
)

// A Unit is a distance that the caret moves by.
type Unit int

// The units. A move forward by Word stops at the end of one, and by WordStart at the start of the next.
const (
	Letter Unit = iota
	Word
	WordStart
	RowEdge
	Rows
	ParagraphEdge
	Paragraph
	Everything
)

// longestLetter is how many characters count as one letter at most. It is even, as flags are pairs.
const longestLetter = 64

const joiner = '\u200d'

// Move takes the caret one unit forward, or for a step of -1 back. It reports
// false only for a move by Rows that finds no further row.
func (e *Editor) Move(unit Unit, step int, selecting bool) bool {
	anchor := e.anchor
	column, moved := 0, true
	from, to := e.ordered(e.anchor, e.caret)
	switch {
	case unit == Rows:
		column, moved = e.moveByRow(step)
	case unit != Letter || selecting || from == to:
		target := e.target(unit, step)
		e.Select(target, target)
		e.atRowEnd = unit == RowEdge && step > 0
	case step < 0:
		e.Select(from, from)
	default:
		e.Select(to, to)
	}
	e.column = column
	e.inColumn = unit == Rows
	if selecting {
		e.anchor = anchor
	}
	return moved
}

// moveByRow goes to the end of the text if there is no further row.
func (e *Editor) moveByRow(step int) (column int, moved bool) {
	row := e.caretRow()
	column = e.column
	if !e.inColumn {
		column = row.X(e.caret)
	}
	next, moved := e.beside(row, step)
	if moved {
		e.placeIn(next, column)
	} else {
		e.Move(Everything, step, false)
	}
	return column, moved
}

func (e *Editor) placeIn(row Row, x int) {
	position := row.positionAt(x)
	e.Select(position, position)
	e.atRowEnd = position == row.End
}

// Delete removes the selection, or else one unit beside the caret. Letters that
// are deleted in a row are undone together, and apart from the typing before them.
func (e *Editor) Delete(unit Unit, step int) {
	isOneLetter := unit == Letter && e.anchor == e.caret
	target := e.anchor
	if target == e.caret {
		target = e.target(unit, step)
	}
	if target == e.caret { // at the edge, the line break goes
		target = e.target(Letter, step)
	}
	if !isOneLetter || !e.isDeleting() {
		e.EndStep()
	}
	e.Replace(e.caret, target, "")
	if !isOneLetter {
		e.EndStep()
	}
}

func (e *Editor) target(unit Unit, step int) int {
	switch {
	case unit == Letter:
		return e.letterEdge(step)
	case unit == WordStart && step > 0:
		return e.skip(e.skip(e.caret, step, isInWord), step, isBetweenWords)
	case unit == Word || unit == WordStart:
		return e.skip(e.skip(e.caret, step, isBetweenWords), step, isInWord)
	case unit == RowEdge && step < 0:
		return e.caretRow().Start
	case unit == RowEdge:
		return e.caretRow().End
	case unit == ParagraphEdge:
		return e.skip(e.caret, step, isInParagraph)
	case unit == Paragraph:
		return e.skip(e.within(e.caret+step), step, isInParagraph)
	}
	return e.within(step * len(e.runes))
}

func isInWord(r rune) bool {
	return unicode.In(r, unicode.L, unicode.M, unicode.N, unicode.Pc, unicode.So, unicode.Sk, unicode.Cf) && r != '`' && r != '^'
}
func isBetweenWords(r rune) bool { return !isInWord(r) }
func isInParagraph(r rune) bool  { return r != '\n' }

// skip goes from a position past the characters that match.
func (e *Editor) skip(position, step int, matches func(rune) bool) int {
	for step > 0 && position < len(e.runes) && matches(e.runes[position]) {
		position++
	}
	for step < 0 && position > 0 && matches(e.runes[position-1]) {
		position--
	}
	return position
}

// letterEdge is the far side of what reads as one letter or emoji beside the caret.
func (e *Editor) letterEdge(step int) int {
	from, to := e.ordered(e.caret, e.caret+step*longestLetter)
	var s segmenter.Segmenter
	s.Init(e.runes[from:to])
	edges := []int{from}
	for letters := s.GraphemeIterator(); letters.Next(); {
		letter := letters.Grapheme()
		end := from + letter.Offset + len(letter.Text)
		// The segmenter parts a joined emoji that follows another emoji.
		if end == to || e.runes[end-1] != joiner || !unicode.Is(unicode.So, e.runes[end]) {
			edges = append(edges, end)
		}
	}
	if step > 0 {
		return edges[min(1, len(edges)-1)]
	}
	return edges[max(0, len(edges)-2)]
}

// RunsFromRight reports whether the caret is in a right-to-left paragraph.
func (e *Editor) RunsFromRight() bool { return e.caretRow().rightToLeft }

// Point puts the caret at a point of the rows in view. One above or below them is in the next row.
func (e *Editor) Point(at image.Point, selecting bool) {
	anchor := e.anchor
	rows := e.Visible()
	row, found := rows[0], true
	switch index := at.Y / e.look.LineHeight; {
	case at.Y < 0:
		row, found = e.beside(row, -1)
	case index >= len(rows):
		row, found = e.beside(rows[len(rows)-1], 1)
	default:
		row = rows[index]
	}
	if found || !selecting {
		e.placeIn(row, at.X)
	} else {
		e.Move(Everything, min(max(at.Y, -1), 1), false)
	}
	if selecting {
		e.anchor = anchor
	}
}

// SelectWord selects the word at the caret, or else what lies between two words of its paragraph.
func (e *Editor) SelectWord() {
	matches := func(r rune) bool { return isBetweenWords(r) && isInParagraph(r) }
	if slices.ContainsFunc(e.runes[e.within(e.caret-1):e.within(e.caret+1)], isInWord) {
		matches = isInWord
	}
	e.Select(e.skip(e.caret, -1, matches), e.skip(e.caret, 1, matches))
}

// SelectParagraph selects from the line break before the caret to the one after it.
func (e *Editor) SelectParagraph() { e.Select(e.target(ParagraphEdge, -1), e.target(ParagraphEdge, 1)) }
