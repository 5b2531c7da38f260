package gioui

import (
	"fmt"
	"image"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A section is a slice of a block that is laid out in one go, such as a row of a
// table. addBlock indents it and makes it a piece of the sheet. Its compose
// draws it in a column, from the composer's height on.
type section struct {
	height        int // an estimate
	lines         lineCount
	compose       func(c *composer, in column)
	endsSelection bool // a triple click does not take it with the next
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
	previous := new(content.Block)
	fromRight := false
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
	for i, section := range s.sections(b) {
		above := 0
		if i == 0 {
			above = space
		}
		s.add(above+section.height, section.lines, func(c *composer) {
			c.height = above
			in, bars := c.indent(b.Within, i == 0, fromRight)
			section.compose(c, in)
			for _, bar := range bars {
				box := rect(bar.x, 0, c.Dp(quoteBarWidth), c.height)
				if bar.First {
					box.Min.Y = above
				}
				c.mark(box, 0, c.border)
			}
		})
		if section.endsSelection {
			s.blocks++
		}
	}
}

// sections cuts up a block. A new kind of block needs only a case here.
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

func proseStyle(b *content.Block) textStyle {
	switch {
	case b.Tone != "":
		return barText
	case b.Kind != markdown.Heading:
		return bodyText
	case b.Level <= 2:
		return headingText
	}
	return bodyText.bold()
}

func (s *sheet) proseSections(b *content.Block) (sections []section) {
	style := proseStyle(b)
	quoted := slices.ContainsFunc(b.Within, func(c markdown.Container) bool { return c.Quote })
	ink := s.textInk(!quoted && b.Tone != content.Quiet)
	if b.Tone == content.Warning {
		ink = s.accentText
	}
	for _, part := range partsOf(b.Text) {
		compose := func(c *composer, in column) {
			p := c.prose(part.text, style, ink, in, c.height)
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
		return s.Dp(lineGap)
	case first && b.Kind == markdown.Paragraph:
		return s.Dp(titleGap)
	case first:
		return s.Dp(mediumGap)
	case b.Kind == markdown.Heading:
		return s.Dp(headingGap)
	}
	return s.Dp(blockGap)
}
