package gioui

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A sheet is the part of a tab that is there to be read, at one width. It is a
// stack of pieces, and each is laid out when it first comes into view. So a
// frame costs the same however long the sheet is.
type sheet struct {
	*canvas
	width  int
	mode   typeset.Mode
	pieces []piece
	// stacked reports that no height has changed since the tops were added up.
	stacked bool
	blocks  int
}

// A piece is a screenful of a sheet at most, unless it is one very long line.
// Which pieces a text makes does not depend on the width.
type piece struct {
	top, height int       // estimates, as long as a piece up to here has no drawing
	lines       lineCount // of text
	block       int       // which paragraph, code block or table it is a part of
	compose     func(*composer)
	drawing     *drawing
}

// An anchor is a height on a sheet that stays put when estimates change.
type anchor struct{ piece, offset int }

func (c *canvas) newSheet(text content.Content, mode typeset.Mode, width int) *sheet {
	s := &sheet{canvas: c, width: width, mode: mode, pieces: make([]piece, 0, 1+len(text.Blocks))}
	s.addTitle(text)
	s.addBlocks(text.Blocks)
	return s
}

// add puts a piece at the end, as a part of the latest block.
func (s *sheet) add(height int, lines lineCount, compose func(*composer)) {
	s.pieces = append(s.pieces, piece{height: height, lines: lines, block: s.blocks, compose: compose})
}

// laidOut returns piece i with its drawing and its true height.
func (s *sheet) laidOut(i int) *piece {
	p := &s.pieces[i]
	if p.drawing == nil {
		c := composer{canvas: s.canvas, drawing: new(drawing), width: s.width, mode: s.mode}
		p.compose(&c)
		s.stacked = s.stacked && p.height == c.height
		p.drawing = c.drawing
		p.height = c.height
		_, lines := p.drawing.linesOutside(0, 0)
		p.lines = lineCount{lines: lines}
	}
	return p
}

// stack puts each piece below the one before, and returns the sheet's height.
func (s *sheet) stack() int {
	if !s.stacked {
		for i := 1; i < len(s.pieces); i++ {
			s.pieces[i].top = s.pieces[i-1].top + s.pieces[i-1].height
		}
		s.stacked = true
	}
	last := &s.pieces[len(s.pieces)-1]
	return last.top + last.height
}

// heightUpTo is the sheet's true height, or limit if that is less.
func (s *sheet) heightUpTo(limit int) int {
	height := 0
	for i := 0; i < len(s.pieces) && height < limit; i++ {
		height += s.laidOut(i).height
	}
	return min(height, limit)
}

// anchorAt names a height by the piece that is nearest to it.
func (s *sheet) anchorAt(y int) anchor {
	s.stack()
	after, _ := slices.BinarySearchFunc(s.pieces, y+1, func(p piece, y int) int { return cmp.Compare(p.top, y) })
	i := max(0, after-1)
	return anchor{i, y - s.pieces[i].top}
}

func (s *sheet) heightOf(a anchor) int {
	s.stack()
	return s.pieces[a.piece].top + a.offset
}

// moved goes a true distance from an anchor, and lays out the pieces on the
// way. Only above the first piece and below the last does it end outside one.
func (s *sheet) moved(a anchor, distance int) anchor {
	a.offset += distance
	for a.offset < 0 && a.piece > 0 {
		a.piece--
		a.offset += s.laidOut(a.piece).height
	}
	for a.offset >= s.laidOut(a.piece).height && a.piece < len(s.pieces)-1 {
		a.offset -= s.pieces[a.piece].height
		a.piece++
	}
	return a
}

// settle lays out a view of the given height from top on. It returns top,
// moved so that the view lies within the sheet.
func (s *sheet) settle(top anchor, height int) anchor {
	bottom := s.moved(top, height)
	beyond := bottom.offset - s.pieces[bottom.piece].height
	top = s.moved(bottom, -height-max(0, beyond))
	top.offset = max(0, top.offset)
	s.moved(top, height)
	return top
}

// across yields the pieces in a band of heights, all of which were settled.
func (s *sheet) across(band image.Rectangle) iter.Seq2[int, *piece] {
	return func(yield func(int, *piece) bool) {
		for i := s.anchorAt(band.Min.Y).piece; i < len(s.pieces) && s.pieces[i].top < band.Max.Y; i++ {
			if !yield(i, &s.pieces[i]) {
				return
			}
		}
	}
}
