package editor

import (
	"image"
	"slices"
	"sort"
	"unicode"

	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

const (
	// pieceLength is how many characters are set at once. A row holds no more.
	pieceLength = 384
	// reach is how far from the known rows the text is wrapped to get to a position.
	// After a longer jump into a paragraph, wrapping starts at a word nearby.
	reach = 2048
	// mostSpares is more rows than are in view.
	mostSpares = 16
)

// A Look is how the text is set.
type Look struct {
	Setter            *typeset.Setter
	Style             typeset.Style
	Width, LineHeight int
	// MostRows is how many are in view at most.
	MostRows int
}

// A Row is one line as it is shown, from Start to End, without any line break.
type Row struct {
	Start, End int
	// Line is its number in Piece.
	Piece *typeset.Paragraph
	Line  int

	offset      int // where Piece begins
	next        int // where the next row does
	rightToLeft bool
}

// layout holds the rows of one stretch of the text, which grows towards the positions that are asked for.
type layout struct {
	look       Look
	rows       []Row
	start, end int   // of the stretch
	spares     []Row // dropped by the last edit, and kept so that unchanged pieces are not set again

	top          int // a position in the first row in view
	followsCaret bool
}

// X is where in the row a caret at that position stands.
func (r Row) X(position int) int { return r.Piece.CaretX(r.Line, position-r.offset) }

// Boxes covers the row's characters between two positions, in the row's own coordinates.
func (r Row) Boxes(from, to int) []image.Rectangle {
	boxes := r.Piece.BoxesInLines(min(from, to)-r.offset, max(from, to)-r.offset, r.Line, r.Line)
	for i, box := range boxes {
		boxes[i] = box.Sub(image.Pt(0, box.Min.Y))
	}
	return boxes
}

func (r Row) positionAt(x int) int {
	y := r.Line * r.Piece.Size.Y / len(r.Piece.Lines)
	return min(max(r.offset+r.Piece.PositionAt(image.Pt(x, y)), r.Start), r.End)
}

// SetLook may be called for every frame.
func (e *Editor) SetLook(look Look) {
	if look != e.look {
		e.layout = layout{look: look, top: e.top, followsCaret: true}
	}
}

// Visible returns the rows in view, of which there is at least one.
func (e *Editor) Visible() []Row {
	if e.followsCaret {
		e.followsCaret = false
		row := e.caretRow()
		e.top = min(max(e.top, e.rowsOn(row, 1-e.look.MostRows).Start), row.Start)
	}
	rows := []Row{e.rowAt(e.top)}
	for len(rows) < e.look.MostRows {
		if below, ok := e.beside(rows[len(rows)-1], 1); ok {
			rows = append(rows, below)
		} else if above, ok := e.beside(rows[0], -1); ok {
			rows = slices.Insert(rows, 0, above)
		} else {
			break
		}
	}
	e.top = rows[0].Start
	return rows
}

// Scroll moves the view down by so many rows, or up, and leaves the caret.
func (e *Editor) Scroll(rows int) { e.top = e.rowsOn(e.Visible()[0], rows).Start }

// HasCaret reports whether the caret is in that row.
func (e *Editor) HasCaret(row Row) bool {
	position := e.shownCaret()
	return row.Start <= position && position < row.next
}

// shownCaret is a position in the caret's row.
func (e *Editor) shownCaret() int {
	if e.atRowEnd && e.caret > 0 && e.runes[e.caret-1] != '\n' {
		return e.caret - 1
	}
	return e.caret
}

func (e *Editor) caretRow() Row { return e.rowAt(e.shownCaret()) }

// beside returns the row below, or for a step of -1 the one above. If there is none, it returns row.
func (e *Editor) beside(row Row, step int) (Row, bool) {
	position := row.next
	if step < 0 {
		position = row.Start - 1
	}
	if position != e.within(position) {
		return row, false
	}
	return e.rowAt(position), true
}

func (e *Editor) rowsOn(row Row, count int) Row {
	for range max(count, -count) {
		row, _ = e.beside(row, count)
	}
	return row
}

func (e *Editor) rowAt(position int) Row {
	if position < e.start-reach || position > e.end+reach {
		e.rows = nil
		e.start = e.wrapStart(position)
		e.end = e.start
	}
	for position < e.start {
		var above []Row
		start := e.wrapStart(e.start - 1)
		for next := start; next < e.start; next = above[len(above)-1].next {
			above = append(above, e.wrap(next, e.start)...)
		}
		e.rows = append(above, e.rows...)
		e.start = start
	}
	for position >= e.end {
		e.rows = append(e.rows, e.wrap(e.end, len(e.runes)+1)...)
		e.end = e.rows[len(e.rows)-1].next
	}
	return e.rows[e.index(position)]
}

func (e *Editor) index(position int) int {
	return sort.Search(len(e.rows), func(i int) bool { return position < e.rows[i].next })
}

// wrapStart is the start of a position's paragraph, or of a word if that is out of reach.
func (e *Editor) wrapStart(position int) int {
	start := e.skip(position, -1, isInParagraph)
	if position-start <= reach {
		return start
	}
	start = position - reach
	return start + 1 + slices.IndexFunc(e.runes[start:start+pieceLength], unicode.IsSpace)
}

// wrap returns one or more rows from start on, none of which reaches limit.
func (e *Editor) wrap(start, limit int) (rows []Row) {
	end := e.within(min(start+pieceLength, limit))
	if i := slices.Index(e.runes[start:end], '\n'); i >= 0 {
		end = start + i
	}
	rightToLeft := e.runsFromRight(start, end)
	piece := e.set(e.runes[start:end], rightToLeft)
	for line := range piece.Lines {
		row := Row{Start: start, End: end, Piece: piece, Line: line, offset: start, next: end, rightToLeft: rightToLeft}
		if line > 0 {
			above := &rows[len(rows)-1]
			row.Start += piece.LineStart(line)
			if row.Start <= above.Start {
				continue // more of one letter that is wider than the field
			}
			above.End, above.next = row.Start, row.Start
		}
		rows = append(rows, row)
	}
	switch last := len(rows) - 1; {
	case end == limit:
	case end == len(e.runes) || e.runes[end] == '\n':
		rows[last].next++
	case last > 0:
		rows = rows[:last] // it may not be full
	}
	return rows
}

// runsFromRight gives the direction of the paragraph that holds a piece.
func (e *Editor) runsFromRight(start, end int) bool {
	if last := len(e.rows) - 1; last >= 0 && e.rows[last].End == start && start == e.end {
		return e.rows[last].rightToLeft // the paragraph's start may be far away
	}
	paragraph := e.skip(start, -1, isInParagraph)
	return typeset.StartsRightToLeft(e.Slice(paragraph, min(end, paragraph+pieceLength)))
}

func (e *Editor) set(text []rune, rightToLeft bool) *typeset.Paragraph {
	for _, row := range e.spares {
		if row.rightToLeft == rightToLeft && slices.Equal(row.Piece.Text, text) {
			return row.Piece
		}
	}
	frame := typeset.Frame{Width: e.look.Width, LineHeight: e.look.LineHeight, Justified: true, Editing: true, RightToLeft: rightToLeft}
	return e.look.Setter.Set(frame, typeset.Span{Text: string(text), Style: e.look.Style})
}

// forgetRows drops the rows that an edit at position may change.
func (e *Editor) forgetRows(position int) {
	e.top = min(e.top, position)
	if position < e.start {
		e.rows = nil
		e.start, e.end = 0, 0
		return
	}
	i := e.index(position)
	if 0 < i && i < len(e.rows) && e.rows[i-1].End == e.rows[i].Start && !slices.Contains(e.runes[e.rows[i].Start:position], ' ') {
		i-- // a row's first word may come to fit in the one above
	}
	if i == len(e.rows) && i > 0 && e.rows[i-1].End == e.end {
		i-- // the same, for a row that has not been wrapped yet
	}
	if i < len(e.rows) {
		e.spares = slices.Clone(e.rows[i:min(len(e.rows), i+mostSpares)])
		e.end = e.rows[i].Start
		e.rows = e.rows[:i]
	}
}
