package document

import (
	"image"
	"image/color"

	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A Drawing is what a chunk of a document shows, measured from the chunk's corner.
type Drawing struct {
	Texts    []TextBox // in reading order
	markers  int       // how many of them are list markers
	Captions []TextBox // which cannot be selected, such as line numbers
	Shapes   []Shape
	Links    []Link
	Figures  []FramedPicture
}

// A TextBox is text at its place in a drawing.
type TextBox struct {
	*typeset.Paragraph
	Box image.Rectangle
	// separator comes before the text box's text when both it and the one before are copied.
	separator string
	// isOneLine makes it count as one however it wraps, as a diff's numbered line does.
	isOneLine bool
}

// A Shape is a box or an icon behind the text. It is cut off at the edges of its chunk.
type Shape struct {
	Box    image.Rectangle
	Corner int
	Ink    color.NRGBA
	// Task is a task's marker, if the shape is its box.
	Task string
}

// A Link is one line's part of an address that can be clicked.
type Link struct {
	Box image.Rectangle
	URL string
}

// A builder fills a drawing from the top down.
type builder struct {
	Style
	*Drawing
	width, height int
	labels        map[string]*typeset.Paragraph // of list markers, which a document shares
}

func (c *builder) shape(box image.Rectangle, corner int, ink color.NRGBA) {
	c.Shapes = append(c.Shapes, Shape{Box: box, Corner: corner, Ink: ink})
}

// Place sets text with its corner at a point.
func (c Style) Place(frame typeset.Frame, at image.Point, spans ...typeset.Span) TextBox {
	frame.Mode = c.Mode
	p := c.Setter.Set(frame, spans...)
	return TextBox{Paragraph: p, Box: rect(at.X, at.Y, max(1, frame.Width), p.Size.Y), separator: "\n"}
}

// spans styles Markdown text. An empty span comes first, and sets the baseline.
func (c Style) spans(text markdown.Text, style TextStyle, ink color.NRGBA) []typeset.Span {
	spans := append(make([]typeset.Span, 0, 1+len(text)), c.span("", style, ink))
	for _, part := range text {
		span := c.span(part.Text, style, ink)
		if part.URL != "" {
			span.Color = c.Link
		} else if part.Struck {
			span.Color = c.Muted
		}
		if part.Bold {
			span.Font |= typeset.Bold
		}
		if part.Italic {
			span.Font |= typeset.Italic
		}
		if part.Code {
			span.Font = typeset.Mono
			span.Size = c.dp(style.Size * codeText.Size / BodyText.Size)
			span.Padding = c.dp(tinyGap)
		}
		spans = append(spans, span)
	}
	return spans
}

// A column is where text goes across a document.
type column struct {
	x, width int
	align    typeset.Align
}

// prose adds wrapped text, with its links and the shapes behind its spans.
func (c *builder) prose(text markdown.Text, style TextStyle, ink color.NRGBA, in column, top int) *TextBox {
	at := image.Pt(in.x, top)
	frame := typeset.Frame{Width: in.width, LineHeight: c.dp(style.Leading), Justified: true, Align: in.align}
	p := c.Place(frame, at, c.spans(text, style, ink)...)
	for i, part := range text {
		if !part.Code && !part.Struck && part.URL == "" {
			continue
		}
		for _, box := range p.Boxes(p.SpanRange(i + 1)) {
			box = box.Add(at)
			if part.Code {
				c.shape(c.behind(box, 0), c.dp(ChipRadius), c.ChipFill)
			}
			if part.Struck {
				c.shape(rect(box.Min.X, box.Min.Y+box.Dy()/2+c.line(), box.Dx(), c.line()), 0, c.Muted)
			}
			if part.URL != "" {
				c.Links = append(c.Links, Link{box, part.URL})
			}
		}
	}
	c.Texts = append(c.Texts, p)
	return &c.Texts[len(c.Texts)-1]
}
