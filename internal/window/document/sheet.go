// Package document lays out a ring's title and message. It knows nothing of Gio,
// and gives the window text and shapes at their places.
package document

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A Sheet is the part of a tab that is there to be read, at one width. It is a
// stack of pieces, and each is laid out when it first comes into view. So a
// frame costs the same however long the sheet is.
type Sheet struct {
	Style
	width  int
	labels map[string]*typeset.Paragraph
	pieces []Piece
	// stacked reports that no height has changed since the tops were added up.
	stacked bool
	blocks  int
}

// A Piece is a screenful of a sheet at most, unless it is one very long line.
// Which pieces a text makes does not depend on the width.
type Piece struct {
	Top, Height int       // estimates, as long as a piece up to here has no drawing
	lines       LineCount // of text
	block       int       // which paragraph, code block or table it is a part of
	compose     func(*composer)
	Drawing     *Drawing
}

// An Anchor is a height on a sheet that stays put when estimates change.
type Anchor struct{ piece, offset int }

// New cuts up a ring's content, and lays out none of it yet.
func New(text content.Content, style Style, width int) *Sheet {
	s := &Sheet{Style: style, width: width, labels: map[string]*typeset.Paragraph{}, pieces: make([]Piece, 0, 1+len(text.Blocks))}
	s.addTitle(text)
	s.addBlocks(text.Blocks)
	return s
}

// add puts a piece at the end, as a part of the latest block.
func (s *Sheet) add(height int, lines LineCount, compose func(*composer)) {
	s.pieces = append(s.pieces, Piece{Height: height, lines: lines, block: s.blocks, compose: compose})
}

// laidOut returns piece i with its drawing and its true height.
func (s *Sheet) laidOut(i int) *Piece {
	p := &s.pieces[i]
	if p.Drawing == nil {
		c := composer{Style: s.Style, Drawing: new(Drawing), width: s.width, labels: s.labels}
		p.compose(&c)
		s.stacked = s.stacked && p.Height == c.height
		p.Drawing = c.Drawing
		p.Height = c.height
		_, lines := p.Drawing.linesOutside(0, 0)
		p.lines = LineCount{Lines: lines}
	}
	return p
}

// Stack puts each piece below the one before, and returns the sheet's height.
func (s *Sheet) Stack() int {
	if !s.stacked {
		for i := 1; i < len(s.pieces); i++ {
			s.pieces[i].Top = s.pieces[i-1].Top + s.pieces[i-1].Height
		}
		s.stacked = true
	}
	last := &s.pieces[len(s.pieces)-1]
	return last.Top + last.Height
}

// HeightUpTo is the sheet's true height, or limit if that is less.
func (s *Sheet) HeightUpTo(limit int) int {
	height := 0
	for i := 0; i < len(s.pieces) && height < limit; i++ {
		height += s.laidOut(i).Height
	}
	return min(height, limit)
}

// AnchorAt names a height by the piece that is nearest to it.
func (s *Sheet) AnchorAt(y int) Anchor {
	s.Stack()
	after, _ := slices.BinarySearchFunc(s.pieces, y+1, func(p Piece, y int) int { return cmp.Compare(p.Top, y) })
	i := max(0, after-1)
	return Anchor{i, y - s.pieces[i].Top}
}

// HeightOf is how far down an anchor lies, by the present estimates.
func (s *Sheet) HeightOf(a Anchor) int {
	s.Stack()
	return s.pieces[a.piece].Top + a.offset
}

// Moved goes a true distance from an anchor, and lays out the pieces on the
// way. Only above the first piece and below the last does it end outside one.
func (s *Sheet) Moved(a Anchor, distance int) Anchor {
	a.offset += distance
	for a.offset < 0 && a.piece > 0 {
		a.piece--
		a.offset += s.laidOut(a.piece).Height
	}
	for a.offset >= s.laidOut(a.piece).Height && a.piece < len(s.pieces)-1 {
		a.offset -= s.pieces[a.piece].Height
		a.piece++
	}
	return a
}

// Settle lays out a view of the given height from top on. It returns top,
// moved so that the view lies within the sheet.
func (s *Sheet) Settle(top Anchor, height int) Anchor {
	bottom := s.Moved(top, height)
	beyond := bottom.offset - s.pieces[bottom.piece].Height
	top = s.Moved(bottom, -height-max(0, beyond))
	top.offset = max(0, top.offset)
	s.Moved(top, height)
	return top
}

// Across yields the pieces in a band of heights, all of which were settled.
func (s *Sheet) Across(band image.Rectangle) iter.Seq2[int, *Piece] {
	return func(yield func(int, *Piece) bool) {
		for i := s.AnchorAt(band.Min.Y).piece; i < len(s.pieces) && s.pieces[i].Top < band.Max.Y; i++ {
			if !yield(i, &s.pieces[i]) {
				return
			}
		}
	}
}

// Nearest is an anchor on this sheet for one of another that has the same content, or more or less of it.
func (s *Sheet) Nearest(a Anchor) Anchor {
	a.piece = min(a.piece, len(s.pieces)-1)
	a.offset = min(a.offset, s.laidOut(a.piece).Height)
	return a
}
