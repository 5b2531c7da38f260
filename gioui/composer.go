package gioui

import (
	"image"
	"image/color"

	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A drawing is what a piece of a sheet shows, measured from the piece's corner.
type drawing struct {
	passages []passage // in reading order
	markers  int       // how many of them are list markers
	captions []passage // which cannot be selected, such as line numbers
	marks    []mark
	links    []link
	figures  []framedPicture
}

// A passage is text at its place in a drawing.
type passage struct {
	*typeset.Paragraph
	box image.Rectangle
	// lead comes before the passage's text when both it and the one before are copied.
	lead string
	// isOneLine makes it count as one however it wraps, as a diff's numbered line does.
	isOneLine bool
}

// A mark is a shape or an icon behind the text. It is cut off at the edges of its piece.
type mark struct {
	box    image.Rectangle
	corner int
	ink    color.NRGBA
	icon   *icon
}

type link struct {
	box image.Rectangle
	url string
}

// A composer fills a drawing from the top down.
type composer struct {
	*canvas
	*drawing
	width, height int
	mode          typeset.Mode
}

func (c *composer) mark(box image.Rectangle, corner int, ink color.NRGBA) {
	c.marks = append(c.marks, mark{box: box, corner: corner, ink: ink})
}

func (c *composer) place(frame typeset.Frame, at image.Point, spans ...typeset.Span) passage {
	frame.Mode = c.mode
	p := c.setter.Set(frame, spans...)
	return passage{Paragraph: p, box: rect(at.X, at.Y, max(1, frame.Width), p.Size.Y), lead: "\n"}
}

// spans styles Markdown text. An empty span comes first, and sets the baseline.
func (c *canvas) spans(text markdown.Text, style textStyle, ink color.NRGBA) []typeset.Span {
	spans := append(make([]typeset.Span, 0, 1+len(text)), c.span("", style, ink))
	for _, part := range text {
		span := c.span(part.Text, style, ink)
		if part.URL != "" {
			span.Color = c.link
		} else if part.Struck {
			span.Color = c.muted
		}
		if part.Bold {
			span.Font |= typeset.Bold
		}
		if part.Italic {
			span.Font |= typeset.Italic
		}
		if part.Code {
			span.Font = typeset.Mono
			span.Size = c.Dp(style.size * codeText.size / bodyText.size)
			span.Padding = c.Dp(tinyGap)
		}
		spans = append(spans, span)
	}
	return spans
}

// A column is where text goes across a sheet.
type column struct {
	x, width int
	align    typeset.Align
}

// prose adds wrapped text, with its links and the marks behind its spans.
func (c *composer) prose(text markdown.Text, style textStyle, ink color.NRGBA, in column, top int) *passage {
	at := image.Pt(in.x, top)
	frame := typeset.Frame{Width: in.width, LineHeight: c.Dp(style.leading), Justified: true, Align: in.align}
	p := c.place(frame, at, c.spans(text, style, ink)...)
	for i, part := range text {
		if !part.Code && !part.Struck && part.URL == "" {
			continue
		}
		for _, box := range p.Boxes(p.SpanRange(i + 1)) {
			box = box.Add(at)
			if part.Code {
				c.mark(narrowed(box.Inset(c.line()), -c.line()), c.Dp(chipRadius), c.hover)
			}
			if part.Struck {
				c.mark(rect(box.Min.X, centred(box, 0)+c.line(), box.Dx(), c.line()), 0, c.muted)
			}
			if part.URL != "" {
				c.links = append(c.links, link{box, part.URL})
			}
		}
	}
	c.passages = append(c.passages, p)
	return &c.passages[len(c.passages)-1]
}
