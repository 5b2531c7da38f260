package document

import (
	"fmt"
	"image"
)

// A LineCount may be a lower bound until its lines have been laid out.
type LineCount struct {
	Lines   int
	AtLeast bool
}

func atLeast(lines int) LineCount { return LineCount{lines, true} }

func (c LineCount) String() string {
	text := fmt.Sprint(c.Lines, " more lines")
	if c.Lines == 1 {
		text = "1 more line"
	}
	if c.AtLeast {
		return "at least " + text
	}
	return text
}

// LinesOutside counts the lines of text that are not wholly in view.
func (d *Document) LinesOutside(visible image.Rectangle) (above, below LineCount) {
	for i := range d.chunks {
		p := &d.chunks[i]
		side := &below
		if p.Top < visible.Min.Y {
			side = &above
		}
		switch {
		case p.Drawing == nil || p.Top+p.Height <= visible.Min.Y || p.Top >= visible.Max.Y:
			side.Lines += p.lines.Lines
			side.AtLeast = side.AtLeast || p.lines.AtLeast
		default:
			over, under := p.Drawing.linesOutside(visible.Min.Y-p.Top, visible.Max.Y-p.Top)
			above.Lines += over
			below.Lines += under
		}
	}
	return above, below
}

// linesOutside counts lines that lie side by side, as in a table, only once.
func (d *Drawing) linesOutside(top, bottom int) (above, below int) {
	counted := 0 // down to this height
	for _, p := range d.Texts {
		leading := p.Size.Y / len(p.Lines)
		if p.isOneLine {
			leading = p.Box.Dy()
		}
		from := max(p.Box.Min.Y, counted)
		lines := func(height int) int { return (max(0, min(height, p.Box.Max.Y-from)) + leading - 1) / leading }
		above += lines(top - from)
		below += lines(p.Box.Max.Y - bottom)
		counted = max(counted, p.Box.Max.Y)
	}
	return above, below
}
