package gioui

import (
	"cmp"
	"image"
	"strings"
	"unicode"
)

// A place is a point between two characters on a sheet.
type place struct{ piece, passage, position int }

func (p place) compare(q place) int {
	return cmp.Or(cmp.Compare(p.piece, q.piece), cmp.Compare(p.passage, q.passage), cmp.Compare(p.position, q.position))
}

// A selection runs from where the drag began to where it is now.
type selection struct{ from, to place }

func (sel selection) isEmpty() bool { return sel.from == sel.to }

func (sel selection) ordered() selection {
	if sel.from.compare(sel.to) > 0 {
		return selection{sel.to, sel.from}
	}
	return sel
}

// within returns what is selected of the passage that begins at start, and
// whether the selection reaches that passage at all.
func (sel selection) within(start place, p *passage) (from, to int, ok bool) {
	sel = sel.ordered()
	end := place{start.piece, start.passage, len(p.Text)}
	from, to = 0, end.position
	if sel.from.compare(start) > 0 {
		from = sel.from.position
	}
	if sel.to.compare(end) < 0 {
		to = sel.to.position
	}
	return from, to, !sel.isEmpty() && sel.from.compare(end) <= 0 && start.compare(sel.to) <= 0
}

// boxes covers what is selected of a passage, in the lines that are visible.
func (sel selection) boxes(start place, p *passage, visible image.Rectangle) []image.Rectangle {
	from, to, ok := sel.within(start, p)
	if !ok {
		return nil
	}
	visible = visible.Sub(p.box.Min)
	return p.BoxesInLines(from, to, p.LineAt(visible.Min.Y), p.LineAt(visible.Max.Y))
}

func (s *sheet) textOf(sel selection) string {
	var text strings.Builder
	sel = sel.ordered()
	for piece := sel.from.piece; piece <= sel.to.piece; piece++ {
		for i, p := range s.laidOut(piece).drawing.passages {
			if from, to, ok := sel.within(place{piece, i, 0}, &p); ok {
				if text.Len() > 0 {
					text.WriteString(p.lead)
				}
				text.WriteString(string(p.Text[from:to]))
			}
		}
	}
	return text.String()
}

// placeAt returns the place nearest to a point, going by height first.
func (s *sheet) placeAt(x int, y anchor) place {
	for len(s.laidOut(y.piece).drawing.passages) == 0 { // a rule; the title has text
		y = anchor{y.piece - 1, farAway}
	}
	passages := s.pieces[y.piece].drawing.passages
	nearest, least := 0, -1
	for i, p := range passages {
		dx := max(0, p.box.Min.X-x, x-p.box.Max.X)
		dy := max(0, p.box.Min.Y-y.offset, y.offset-p.box.Max.Y+1)
		if distance := dy*unbounded + dx; least < 0 || distance < least {
			nearest, least = i, distance
		}
	}
	p := passages[nearest]
	return place{y.piece, nearest, p.PositionAt(image.Pt(x, y.offset).Sub(p.box.Min))}
}

// selectAround is what a click selects: nothing for one press, a word or a
// path for two, and the whole paragraph, code block or table for three.
func (s *sheet) selectAround(at place, presses int) selection {
	if presses > 2 {
		return s.selectBlock(at.piece)
	}
	from, to := at, at
	text := s.pieces[at.piece].drawing.passages[at.passage].Text
	for presses == 2 && from.position > 0 && !unicode.IsSpace(text[from.position-1]) {
		from.position--
	}
	for presses == 2 && to.position < len(text) && !unicode.IsSpace(text[to.position]) {
		to.position++
	}
	return selection{from, to}
}

func (s *sheet) selectBlock(piece int) selection {
	first, last := piece, piece
	block := s.pieces[piece].block
	for first > 0 && s.pieces[first-1].block == block {
		first--
	}
	for last+1 < len(s.pieces) && s.pieces[last+1].block == block {
		last++
	}
	return selection{place{first, s.laidOut(first).drawing.markers, 0}, place{last, farAway, 0}}
}
