package typeset

import "golang.org/x/image/math/fixed"

// LineStart is the first position in a line.
func (p *Paragraph) LineStart(line int) int {
	l := p.Lines[line]
	if len(l.glyphs) == 0 {
		return l.start
	}
	start := len(p.Text)
	for _, g := range l.glyphs {
		start = min(start, g.from)
	}
	return start
}

// CaretX is where a position lies in a line: after the character before it, or
// else ahead of the one that follows.
func (p *Paragraph) CaretX(line, position int) int {
	if x, ok := p.Lines[line].edge(position-1, position); ok {
		return x.Round()
	}
	x, _ := p.Lines[line].edge(position, position)
	return x.Round()
}

// edge finds the cluster that shows a character, and shares its width out among
// its characters to place a position in it.
func (l Line) edge(character, position int) (x fixed.Int26_6, ok bool) {
	var first glyph
	var width fixed.Int26_6
	for _, g := range l.glyphs {
		if g.from <= character && character < g.to {
			if !ok {
				first, ok = g, true
			}
			width += g.advance
		}
	}
	if !ok {
		return 0, false
	}
	before := position - first.from
	if first.rightToLeft {
		before = first.to - position
	}
	return first.x + width*fixed.Int26_6(before)/fixed.Int26_6(first.to-first.from), true
}
