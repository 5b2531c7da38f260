package typeset

import (
	"cmp"
	"image"
	"slices"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// A Paragraph is text set in lines of equal height. Positions in it count
// characters of Text.
type Paragraph struct {
	Text  []rune
	Lines []Line
	// Size is the room that the lines take. It is no wider than the frame.
	Size image.Point

	setter *Setter
	frame  Frame
	spans  []Span
	ends   []int // of the spans, in Text
}

// A Line is one line of a Paragraph.
type Line struct {
	start     int
	continues bool
	glyphs    []glyph // left to right
}

type glyph struct {
	shape       outline
	x, advance  fixed.Int26_6
	offset      fixed.Point26_6
	from, to    int // the characters that its cluster shows
	rightToLeft bool
}

// An outline names a glyph at one size.
type outline struct {
	face *font.Face
	id   font.GID
	size fixed.Int26_6
}

func (p *Paragraph) spanAt(position int) int {
	i, _ := slices.BinarySearch(p.ends, position+1)
	return min(i, len(p.ends)-1)
}

// Spans is the number of spans that were set.
func (p *Paragraph) Spans() int { return len(p.spans) }

// SpanRange returns the positions at which a span starts and ends.
func (p *Paragraph) SpanRange(span int) (from, to int) {
	if span > 0 {
		from = p.ends[span-1]
	}
	return from, p.ends[span]
}

// addLine adds a wrapped line. Wrapping never parts a cluster, so one that is
// wider than the frame goes on over as many lines as it needs.
func (p *Paragraph) addLine(start int, runs shaping.Line, align Align, indent int) {
	line := Line{start: start}
	if len(runs) > 0 {
		line.start += runs[0].Runes.Offset
	}
	line.continues = line.start > 0 && p.Text[line.start-1] != '\n'
	glyphs := visualGlyphs(start, runs)
	room := fixed.I(p.frame.Width - indent)
	hangingSpace := fixed.I(p.spans[0].Size) / 2
	for !p.frame.OneLine && fitting(glyphs, room+hangingSpace) < len(glyphs) {
		n := fitting(glyphs, room)
		p.place(line, glyphs[:n], align, indent)
		glyphs = glyphs[n:]
		line.continues = true
	}
	p.place(line, glyphs, align, indent)
}

// visualGlyphs lists the glyphs of runs from left to right.
func visualGlyphs(start int, runs shaping.Line) []glyph {
	count := 0
	for _, run := range runs {
		count += len(run.Glyphs)
	}
	glyphs := make([]glyph, 0, count)
	runs = slices.SortedFunc(slices.Values(runs), func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
	for _, run := range runs {
		for _, g := range run.Glyphs {
			from := start + max(g.TextIndex(), run.Runes.Offset) // an ellipsis counts from zero
			glyphs = append(glyphs, glyph{
				shape:   outline{run.Face, g.GlyphID, run.Size},
				advance: g.Advance, offset: fixed.Point26_6{X: g.XOffset, Y: -g.YOffset},
				from: from, to: from + g.RunesCount(), rightToLeft: run.Direction == di.DirectionRTL,
			})
		}
	}
	return glyphs
}

// fitting counts the glyphs that fit in room. The first always does.
func fitting(glyphs []glyph, room fixed.Int26_6) int {
	for i, g := range glyphs {
		room -= g.advance
		if room < 0 && g.advance > 0 && i > 0 {
			return i
		}
	}
	return len(glyphs)
}

// place adds a line with its glyphs side by side.
func (p *Paragraph) place(line Line, glyphs []glyph, align Align, indent int) {
	x, spare := fixed.I(indent), fixed.I(p.frame.Width)
	for _, g := range glyphs {
		spare -= g.advance
	}
	switch align {
	case Center:
		x = spare / 2
	case Right:
		x = spare
	}
	for i := range glyphs {
		glyphs[i].x = x
		x += glyphs[i].advance
	}
	line.glyphs = glyphs
	p.Lines = append(p.Lines, line)
	p.Size.X = max(p.Size.X, min(x.Ceil(), p.frame.Width))
}

// Continues reports whether a line goes on from the one before, with no line break between.
func (p *Paragraph) Continues(line int) bool { return p.Lines[line].continues }

// LineAt returns the line nearest to a height.
func (p *Paragraph) LineAt(y int) int { return min(max(0, y/p.frame.LineHeight), len(p.Lines)-1) }

// PositionAt returns the position between characters that is nearest to a point.
func (p *Paragraph) PositionAt(at image.Point) int {
	if at.Y < 0 {
		return 0
	}
	if at.Y >= p.Size.Y {
		return len(p.Text)
	}
	line := p.Lines[p.LineAt(at.Y)]
	position := line.start
	for _, g := range line.glyphs {
		left, right := g.from, g.to
		if g.rightToLeft {
			left, right = right, left
		}
		if fixed.I(at.X) < g.x+g.advance/2 {
			return left
		}
		position = right
	}
	return position
}

// Boxes returns the rectangles that hold the characters between two positions.
func (p *Paragraph) Boxes(from, to int) []image.Rectangle {
	first, _ := slices.BinarySearchFunc(p.Lines, from, func(l Line, position int) int { return cmp.Compare(l.start, position) })
	return p.BoxesInLines(from, to, max(0, first-1), len(p.Lines)-1)
}

// BoxesInLines is Boxes for the lines from first to last.
func (p *Paragraph) BoxesInLines(from, to, first, last int) (boxes []image.Rectangle) {
	for i := first; i <= last && p.Lines[i].start < to; i++ {
		adjoins := false
		for _, g := range p.Lines[i].glyphs {
			inside := from <= g.from && g.from < to
			right := (g.x + g.advance).Round()
			if inside && adjoins {
				boxes[len(boxes)-1].Max.X = right
			} else if inside {
				boxes = append(boxes, image.Rect(g.x.Round(), i*p.frame.LineHeight, right, (i+1)*p.frame.LineHeight))
			}
			adjoins = inside
		}
	}
	return boxes
}
