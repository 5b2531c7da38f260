package document

import (
	"cmp"
	"image"
	"strings"
	"unicode"
)

// A Place is a point between two characters on a sheet.
type Place struct{ piece, passage, position int }

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.piece, q.piece), cmp.Compare(p.passage, q.passage), cmp.Compare(p.position, q.position))
}

// A Selection runs from where the drag began to where it is now.
type Selection struct{ From, To Place }

// IsEmpty reports whether no character is selected.
func (sel Selection) IsEmpty() bool { return sel.From == sel.To }

func (sel Selection) ordered() Selection {
	if sel.From.compare(sel.To) > 0 {
		return Selection{sel.To, sel.From}
	}
	return sel
}

// within returns what is selected of the passage that begins at start, and
// whether the selection reaches that passage at all.
func (sel Selection) within(start Place, p *Passage) (from, to int, ok bool) {
	sel = sel.ordered()
	end := Place{start.piece, start.passage, len(p.Text)}
	from, to = 0, end.position
	if sel.From.compare(start) > 0 {
		from = sel.From.position
	}
	if sel.To.compare(end) < 0 {
		to = sel.To.position
	}
	return from, to, !sel.IsEmpty() && sel.From.compare(end) <= 0 && start.compare(sel.To) <= 0
}

// Boxes covers what is selected of a piece's passage, in the lines that are visible.
func (sel Selection) Boxes(piece, passage int, p *Passage, visible image.Rectangle) []image.Rectangle {
	from, to, ok := sel.within(Place{piece, passage, 0}, p)
	if !ok {
		return nil
	}
	visible = visible.Sub(p.Box.Min)
	return p.BoxesInLines(from, to, p.LineAt(visible.Min.Y), p.LineAt(visible.Max.Y))
}

// TextOf is what copying a selection gives.
func (s *Sheet) TextOf(sel Selection) string {
	var text strings.Builder
	sel = sel.ordered()
	for piece := sel.From.piece; piece <= sel.To.piece; piece++ {
		for i, p := range s.laidOut(piece).Drawing.Passages {
			if from, to, ok := sel.within(Place{piece, i, 0}, &p); ok {
				if text.Len() > 0 {
					text.WriteString(p.lead)
				}
				text.WriteString(string(p.Text[from:to]))
			}
		}
	}
	return text.String()
}

// PlaceAt returns the place nearest to a point, going by height first.
func (s *Sheet) PlaceAt(x int, y Anchor) Place {
	for len(s.laidOut(y.piece).Drawing.Passages) == 0 { // a rule; the title has text
		y = Anchor{y.piece - 1, farAway}
	}
	passages := s.pieces[y.piece].Drawing.Passages
	nearest, least := 0, -1
	for i, p := range passages {
		dx := max(0, p.Box.Min.X-x, x-p.Box.Max.X)
		dy := max(0, p.Box.Min.Y-y.offset, y.offset-p.Box.Max.Y+1)
		if distance := dy*unbounded + dx; least < 0 || distance < least {
			nearest, least = i, distance
		}
	}
	p := passages[nearest]
	return Place{y.piece, nearest, p.PositionAt(image.Pt(x, y.offset).Sub(p.Box.Min))}
}

// SelectAround is what a click selects: nothing for one press, a word or a
// path for two, and the whole paragraph, code block or table for three.
func (s *Sheet) SelectAround(at Place, presses int) Selection {
	if presses > 2 {
		return s.selectBlock(at.piece)
	}
	from, to := at, at
	text := s.pieces[at.piece].Drawing.Passages[at.passage].Text
	for presses == 2 && from.position > 0 && !unicode.IsSpace(text[from.position-1]) {
		from.position--
	}
	for presses == 2 && to.position < len(text) && !unicode.IsSpace(text[to.position]) {
		to.position++
	}
	return Selection{from, to}
}

func (s *Sheet) selectBlock(piece int) Selection {
	first, last := piece, piece
	block := s.pieces[piece].block
	for first > 0 && s.pieces[first-1].block == block {
		first--
	}
	for last+1 < len(s.pieces) && s.pieces[last+1].block == block {
		last++
	}
	return Selection{Place{first, s.laidOut(first).Drawing.markers, 0}, Place{last, farAway, 0}}
}
