package gioui

import (
	"fmt"
	"image"
	"strings"
)

// drawOutOfSight says how much of a permission request is not in view. A
// scrollbar is too easily missed when blank lines look like the end.
func (v *View) drawOutOfSight(p *page, band image.Rectangle) {
	above, below := p.sheet.linesOutside(p.viewport.Sub(p.origin()))
	var parts []string
	if above.lines > 0 {
		parts = append(parts, "↑ "+above.String()+" above")
	}
	if below.lines > 0 {
		parts = append(parts, "↓ "+below.String()+" below")
	}
	ink, background := v.accentText, v.chosen
	if len(parts) == 0 {
		parts = append(parts, "The whole request is in view")
		ink, background = v.muted, v.raised
	}
	label := v.label(strings.Join(parts, " · "), smallText.bold(), ink, band.Dx())
	v.fill(narrowed(band, -v.Dp(margin)), background)
	v.write(label, band.Min.X+(band.Dx()-label.Size.X)/2, band)
}

// A lineCount may be a lower bound until its lines have been laid out.
type lineCount struct {
	lines   int
	atLeast bool
}

func atLeast(lines int) lineCount { return lineCount{lines, true} }

func (c lineCount) String() string {
	text := fmt.Sprint(c.lines, " more lines")
	if c.lines == 1 {
		text = "1 more line"
	}
	if c.atLeast {
		return "at least " + text
	}
	return text
}

// linesOutside counts the lines of text that are not wholly in view.
func (s *sheet) linesOutside(visible image.Rectangle) (above, below lineCount) {
	for i := range s.pieces {
		p := &s.pieces[i]
		side := &below
		if p.top < visible.Min.Y {
			side = &above
		}
		switch {
		case p.drawing == nil || p.top+p.height <= visible.Min.Y || p.top >= visible.Max.Y:
			side.lines += p.lines.lines
			side.atLeast = side.atLeast || p.lines.atLeast
		default:
			over, under := p.drawing.linesOutside(visible.Min.Y-p.top, visible.Max.Y-p.top)
			above.lines += over
			below.lines += under
		}
	}
	return above, below
}

// linesOutside counts lines that lie side by side, as in a table, only once.
func (d *drawing) linesOutside(top, bottom int) (above, below int) {
	counted := 0 // down to this height
	for _, p := range d.passages {
		leading := p.Size.Y / len(p.Lines)
		if p.isOneLine {
			leading = p.box.Dy()
		}
		from := max(p.box.Min.Y, counted)
		lines := func(height int) int { return (max(0, min(height, p.box.Max.Y-from)) + leading - 1) / leading }
		above += lines(top - from)
		below += lines(p.box.Max.Y - bottom)
		counted = max(counted, p.box.Max.Y)
	}
	return above, below
}
