package document

import (
	"image"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

type quoteBar struct {
	markdown.Container
	x int
}

// indent adds the list markers beside a block's first section. It returns the
// column that is left for the block, and the bars of the quotes that it is in.
func (c *builder) indent(within []markdown.Container, isFirst, fromRight bool) (in column, bars []quoteBar) {
	left := func(x, width int) int {
		if fromRight {
			return c.width - x - width
		}
		return x
	}
	x := 0
	for _, container := range within {
		container.First = container.First && isFirst
		if x > c.width/2 { // nested absurdly: go on in the next line
			x = 0
			if container.First {
				c.height += c.dp(BodyText.Leading)
			}
		}
		if container.Quote {
			bars = append(bars, quoteBar{container, left(x, c.dp(quoteBarWidth))})
			x += c.dp(quoteIndent)
			continue
		}
		label, size := c.marker(container.Marker, fromRight)
		width := max(c.dp(itemIndent), size+c.dp(SmallGap))
		if container.First {
			after := c.dp(SmallGap)
			if container.Marker == markdown.Bullet {
				after = c.dp(mediumGap)
			}
			c.addMarker(container.Marker, label, rect(left(x+width-size-after, size), c.height, size, label.Size.Y))
		}
		x += width
	}
	return column{x: left(x, c.width-x), width: c.width - x}, bars
}

func isTask(marker string) bool { return marker == markdown.OpenTask || marker == markdown.DoneTask }

// marker sets a list item's marker. A task's is a box, so its label is empty.
func (c *builder) marker(marker string, fromRight bool) (label *typeset.Paragraph, width int) {
	if isTask(marker) {
		return c.label(""), c.dp(IconSize)
	}
	if fromRight && strings.ContainsAny(marker, ".)") {
		marker = string(typeset.RightToLeftMark) + marker
	}
	label = c.label(marker)
	return label, label.Size.X
}

func (c *builder) label(text string) *typeset.Paragraph {
	if c.labels[text] == nil {
		frame := typeset.Frame{Width: unbounded, LineHeight: c.dp(BodyText.Leading), OneLine: true}
		c.labels[text] = c.Setter.Set(frame, c.span(text, BodyText, c.Muted))
	}
	return c.labels[text]
}

func (c *builder) addMarker(marker string, label *typeset.Paragraph, box image.Rectangle) {
	separator := "\n"
	if c.markers > 0 {
		separator = " "
	}
	if isTask(marker) {
		task := Shape{Box: box, Ink: c.Outline, Task: marker}
		if marker == markdown.DoneTask {
			task.Ink = c.Added.Sign
		}
		c.Shapes = append(c.Shapes, task)
		separator += marker
	}
	c.Texts = append(c.Texts, TextBox{Paragraph: label, Box: box, separator: separator})
	c.markers++
}
