package gioui

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/content"
	"github.com/ring-mcp/ring-mcp/internal/markdown"
	"github.com/ring-mcp/ring-mcp/internal/typeset"
)

const (
	quoteIndent unit.Dp = 14
	itemIndent  unit.Dp = 22
)

// A section is what a kind of block makes of one of its parts, and becomes a
// piece. Its compose adds the part in a column, from the composer's height on.
type section struct {
	height  int // an estimate
	lines   lineCount
	compose func(c *composer, in column)
	apart   bool // a triple click does not take it with the next
}

func (s *sheet) addTitle(text content.Content) {
	s.add(s.Dp(titleText.leading), atLeast(1), func(c *composer) {
		spans := []typeset.Span{c.span(text.Title, titleText, c.text)}
		if text.Added+text.Removed > 0 {
			spans = append(spans, c.span(" ", titleText, c.text))
		}
		if text.Added > 0 {
			spans = append(spans, c.span(fmt.Sprint(" +", text.Added), barText, c.added))
		}
		if text.Removed > 0 {
			spans = append(spans, c.span(fmt.Sprint(" −", text.Removed), barText, c.removed))
		}
		p := c.place(typeset.Frame{Width: c.width, LineHeight: c.Dp(titleText.leading), Justified: true}, image.Point{}, spans...)
		c.passages = append(c.passages, p)
		c.height = p.box.Max.Y
	})
}

func (s *sheet) addBlocks(blocks []content.Block) {
	previous, fromRight := new(content.Block), false
	for i := range blocks {
		b := &blocks[i]
		if b.Kind != markdown.CodeBlock && len(b.Text) > 0 { // code and tables follow the text before them
			fromRight = s.mode == typeset.Natural && len(b.Within) > 0 && typeset.StartsRightToLeft(b.Text.String())
		}
		s.blocks++
		s.addBlock(b, s.spaceAbove(b, previous, i == 0), fromRight)
		previous = b
	}
}

func (s *sheet) addBlock(b *content.Block, space int, fromRight bool) {
	for i, part := range s.sections(b) {
		above := choose(i == 0, space, 0)
		s.add(above+part.height, part.lines, func(c *composer) {
			c.height = above
			in, bars := c.indent(b.Within, i == 0, fromRight)
			part.compose(c, in)
			for _, bar := range bars {
				c.mark(image.Rect(bar.x, choose(bar.First, above, 0), bar.x+c.Dp(3), c.height), 0, c.border)
			}
		})
		if part.apart {
			s.blocks++
		}
	}
}

// sections cuts a block into parts. A new kind of block needs only a case here.
func (s *sheet) sections(b *content.Block) []section {
	if len(b.Pictures) > 0 {
		return s.figureSections(b.Pictures)
	}
	switch b.Kind {
	case markdown.Rule:
		return []section{{height: s.Dp(gap), compose: (*composer).rule}}
	case markdown.CodeBlock:
		return s.codeSections(b)
	case markdown.Table:
		return s.tableSections(b)
	}
	return s.proseSections(b)
}

func (c *composer) rule(in column) {
	c.mark(rect(in.x, c.height+c.Dp(smallGap), in.width, c.line()), 0, c.border)
	c.height += c.Dp(gap)
}

func (s *sheet) proseSections(b *content.Block) (sections []section) {
	style := choose(b.Kind == markdown.Heading, choose(b.Level <= 2, headingText, bodyText.bold()), bodyText)
	quoted := slices.ContainsFunc(b.Within, func(c markdown.Container) bool { return c.Quote })
	for _, part := range partsOf(b.Text) {
		compose := func(c *composer, in column) {
			p := c.prose(part.text, style, choose(quoted, c.muted, c.text), in, c.height)
			if part.goesOn {
				p.lead = ""
			} else if c.markers > 0 {
				p.lead = " "
			}
			c.height = p.box.Max.Y
		}
		sections = append(sections, section{height: s.guessHeight(part.lines, part.bytes, style), lines: atLeast(part.lines), compose: compose})
	}
	return sections
}

// guessHeight takes a character for half as wide as it is tall.
func (s *sheet) guessHeight(lines, bytes int, style textStyle) int {
	return max(lines, 1+bytes*s.Dp(style.size)/2/max(1, s.width)) * s.Dp(style.leading)
}

func (s *sheet) spaceAbove(b, previous *content.Block, first bool) int {
	isItem := func(b *content.Block) bool {
		return b.Kind == markdown.Paragraph && len(b.Within) > 0 && !b.Within[len(b.Within)-1].Quote
	}
	switch {
	case isItem(b) && isItem(previous), previous.Kind == markdown.Heading && b.Kind == markdown.Paragraph:
		return s.Dp(3)
	case first:
		return s.Dp(choose(b.Kind == markdown.Paragraph, 5, radius))
	case b.Kind == markdown.Heading:
		return s.Dp(14)
	}
	return s.Dp(10)
}

type quoteBar struct {
	markdown.Container
	x int
}

// indent adds the list markers beside a block's first part. It returns the
// column that is left for the block, and the bars of the quotes that it is in.
func (c *composer) indent(within []markdown.Container, firstPart, fromRight bool) (in column, bars []quoteBar) {
	left := func(x, width int) int { return choose(fromRight, c.width-x-width, x) }
	x := 0
	for _, container := range within {
		container.First = container.First && firstPart
		if x > c.width/2 { // nested absurdly: go on in the next line
			x = 0
			c.height += choose(container.First, c.Dp(bodyText.leading), 0)
		}
		if container.Quote {
			bars = append(bars, quoteBar{container, left(x, c.Dp(3))})
			x += c.Dp(quoteIndent)
			continue
		}
		label, size := c.marker(container.Marker, fromRight)
		width := max(c.Dp(itemIndent), size+c.Dp(smallGap))
		if container.First {
			after := c.Dp(choose(container.Marker == markdown.Bullet, radius, smallGap))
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
	lead := choose(c.markers > 0, " ", "\n")
	if isTask(marker) {
		done := marker == markdown.DoneTask
		c.marks = append(c.marks, mark{box: box, ink: choose(done, c.added, c.outline), icon: choose(done, doneTaskIcon, openTaskIcon)})
		lead += marker
	}
	c.passages = append(c.passages, passage{Paragraph: label, box: box, lead: lead})
	c.markers++
}
