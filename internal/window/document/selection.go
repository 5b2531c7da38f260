package document

import (
	"cmp"
	"image"
	"strings"
	"unicode"
)

// A Position is a point between two characters on a document.
type Position struct{ chunk, text, offset int }

func (p Position) compare(q Position) int {
	return cmp.Or(cmp.Compare(p.chunk, q.chunk), cmp.Compare(p.text, q.text), cmp.Compare(p.offset, q.offset))
}

// A Selection runs from where the drag began to where it is now.
type Selection struct{ From, To Position }

// IsEmpty reports whether no character is selected.
func (sel Selection) IsEmpty() bool { return sel.From == sel.To }

func (sel Selection) ordered() Selection {
	if sel.From.compare(sel.To) > 0 {
		return Selection{sel.To, sel.From}
	}
	return sel
}

// within returns what is selected of the text box that begins at start, and
// whether the selection reaches that text box at all.
func (sel Selection) within(start Position, p *TextBox) (from, to int, ok bool) {
	sel = sel.ordered()
	end := Position{start.chunk, start.text, len(p.Text)}
	from, to = 0, end.offset
	if sel.From.compare(start) > 0 {
		from = sel.From.offset
	}
	if sel.To.compare(end) < 0 {
		to = sel.To.offset
	}
	return from, to, !sel.IsEmpty() && sel.From.compare(end) <= 0 && start.compare(sel.To) <= 0
}

// Boxes covers what is selected of a chunk's text box, in the lines that are visible.
func (sel Selection) Boxes(chunk, text int, p *TextBox, visible image.Rectangle) []image.Rectangle {
	from, to, ok := sel.within(Position{chunk, text, 0}, p)
	if !ok {
		return nil
	}
	visible = visible.Sub(p.Box.Min)
	return p.BoxesInLines(from, to, p.LineAt(visible.Min.Y), p.LineAt(visible.Max.Y))
}

// TextOf is what copying a selection gives.
func (d *Document) TextOf(sel Selection) string {
	var text strings.Builder
	sel = sel.ordered()
	for chunk := sel.From.chunk; chunk <= sel.To.chunk; chunk++ {
		for i, p := range d.laidOut(chunk).Drawing.Texts {
			if from, to, ok := sel.within(Position{chunk, i, 0}, &p); ok {
				if text.Len() > 0 {
					text.WriteString(p.separator)
				}
				text.WriteString(string(p.Text[from:to]))
			}
		}
	}
	return text.String()
}

// PositionAt returns the position nearest to a point, going by height first.
func (d *Document) PositionAt(x int, y Anchor) Position {
	for len(d.laidOut(y.chunk).Drawing.Texts) == 0 { // a rule; the title has text
		y = Anchor{y.chunk - 1, farAway}
	}
	texts := d.chunks[y.chunk].Drawing.Texts
	nearest, least := 0, -1
	for i, p := range texts {
		dx := max(0, p.Box.Min.X-x, x-p.Box.Max.X)
		dy := max(0, p.Box.Min.Y-y.offset, y.offset-p.Box.Max.Y+1)
		if distance := dy*unbounded + dx; least < 0 || distance < least {
			nearest, least = i, distance
		}
	}
	p := texts[nearest]
	return Position{y.chunk, nearest, p.PositionAt(image.Pt(x, y.offset).Sub(p.Box.Min))}
}

// SelectAround is what a click selects: nothing for one press, a word or a
// path for two, and the whole paragraph, code block or table for three.
func (d *Document) SelectAround(at Position, presses int) Selection {
	if presses > 2 {
		return d.selectBlock(at.chunk)
	}
	from, to := at, at
	text := d.chunks[at.chunk].Drawing.Texts[at.text].Text
	for presses == 2 && from.offset > 0 && !unicode.IsSpace(text[from.offset-1]) {
		from.offset--
	}
	for presses == 2 && to.offset < len(text) && !unicode.IsSpace(text[to.offset]) {
		to.offset++
	}
	return Selection{from, to}
}

func (d *Document) selectBlock(chunk int) Selection {
	first, last := chunk, chunk
	block := d.chunks[chunk].block
	for first > 0 && d.chunks[first-1].block == block {
		first--
	}
	for last+1 < len(d.chunks) && d.chunks[last+1].block == block {
		last++
	}
	return Selection{Position{first, d.laidOut(first).Drawing.markers, 0}, Position{last, farAway, 0}}
}
