package gioui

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
func (c *composer) indent(within []markdown.Container, isFirst, fromRight bool) (in column, bars []quoteBar) {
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
				c.height += c.Dp(bodyText.leading)
			}
		}
		if container.Quote {
			bars = append(bars, quoteBar{container, left(x, c.Dp(quoteBarWidth))})
			x += c.Dp(quoteIndent)
			continue
		}
		label, size := c.marker(container.Marker, fromRight)
		width := max(c.Dp(itemIndent), size+c.Dp(smallGap))
		if container.First {
			after := c.Dp(smallGap)
			if container.Marker == markdown.Bullet {
				after = c.Dp(mediumGap)
			}
			c.addMarker(container.Marker, label, rect(left(x+width-size-after, size), c.height, size, label.Size.Y))
		}
		x += width
	}
	return column{x: left(x, c.width-x), width: c.width - x}, bars
}

func isTask(marker string) bool { return marker == markdown.OpenTask || marker == markdown.DoneTask }

// marker sets a list item's marker. A task's is a box, so its label is empty.
func (c *composer) marker(marker string, fromRight bool) (label *typeset.Paragraph, width int) {
	if isTask(marker) {
		return c.label("", bodyText, c.muted, unbounded), c.Dp(iconSize)
	}
	if fromRight && strings.ContainsAny(marker, ".)") {
		marker = string(typeset.RightToLeftMark) + marker
	}
	label = c.label(marker, bodyText, c.muted, unbounded)
	return label, label.Size.X
}

func (c *composer) addMarker(marker string, label *typeset.Paragraph, box image.Rectangle) {
	lead := "\n"
	if c.markers > 0 {
		lead = " "
	}
	if isTask(marker) {
		task := mark{box: box, ink: c.outline, icon: openTaskIcon}
		if marker == markdown.DoneTask {
			task = mark{box: box, ink: c.added, icon: doneTaskIcon}
		}
		c.marks = append(c.marks, task)
		lead += marker
	}
	c.passages = append(c.passages, passage{Paragraph: label, box: box, lead: lead})
	c.markers++
}
