package document

import (
	"image"
	"image/color"
	"math"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A Style is all that a layout depends on, apart from its text and its width.
type Style struct {
	Setter *typeset.Setter
	// Scale is in pixels per device-independent pixel.
	Scale float32
	Mode  typeset.Mode
	*Colors
}

// Colors are those of one theme.
type Colors struct {
	Text, Muted, Link, Warning color.NRGBA
	CodeFill, ChipFill         color.NRGBA // behind a block of code, and code within a line
	Border, Outline            color.NRGBA // faint lines, and strong ones
	Added, Removed             DiffColors
}

// DiffColors are for a line's sign, behind the line, and behind the words that changed.
type DiffColors struct{ Sign, Fill, Words color.NRGBA }

// A TextStyle is a font at a size, with the distance between its lines.
type TextStyle struct {
	Font          typeset.Font
	Size, Leading float32
}

// The exported styles also serve the rest of the window.
var (
	titleText   = TextStyle{Font: typeset.Bold, Size: 19, Leading: 26}
	headingText = TextStyle{Font: typeset.Bold, Size: 16.4, Leading: 24}
	BodyText    = TextStyle{Font: typeset.Regular, Size: 14.2, Leading: 21}
	codeText    = TextStyle{Font: typeset.Mono, Size: 12.6, Leading: 19}
	commandText = TextStyle{Font: typeset.Mono, Size: 14.2, Leading: 23}
	BarText     = TextStyle{Font: typeset.Regular, Size: 13.2, Leading: 18}
	SmallText   = TextStyle{Font: typeset.Regular, Size: 12.2, Leading: 18}
	KeyText     = TextStyle{Font: typeset.Regular, Size: 11.2, Leading: 18}
)

func (s TextStyle) bold() TextStyle {
	s.Font = typeset.Bold
	return s
}

// unbounded is a width that no text reaches, and farAway a height.
const unbounded, farAway = 1 << 20, 1 << 30

func (c Style) dp(size float32) int { return int(math.Round(float64(c.Scale) * float64(size))) }

// line is the width of a border: whole pixels, so that it is sharp.
func (c Style) line() int { return max(1, int(c.Scale)) }

func (c Style) span(text string, style TextStyle, ink color.NRGBA) typeset.Span {
	return typeset.Span{Text: text, Style: typeset.Style{Font: style.Font, Size: c.dp(style.Size), Color: ink}}
}

func (c *Colors) textInk(isProminent bool) color.NRGBA {
	if isProminent {
		return c.Text
	}
	return c.Muted
}

// lineColors is zero for a line of a diff that has not changed.
func (c *Colors) lineColors(kind diff.Kind) DiffColors {
	switch kind {
	case diff.Added:
		return c.Added
	case diff.Removed:
		return c.Removed
	}
	return DiffColors{}
}

func rect(x, y, width, height int) image.Rectangle {
	return image.Rectangle{Min: image.Pt(x, y), Max: image.Pt(x+width, y+height)}
}

// behind is a box for the background of some words: a little lower than their line, and wider by overhang.
func (c Style) behind(words image.Rectangle, overhang int) image.Rectangle {
	return image.Rect(words.Min.X-overhang, words.Min.Y+c.line(), words.Max.X+overhang, words.Max.Y-c.line())
}
