package document

import (
	"fmt"
	"image"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A section is a slice of a block that is laid out in one go, such as a row of a
// table. addBlock indents it and makes it a chunk of the document. Its build
// draws it in a column, from the builder's height on.
type section struct {
	height        int // an estimate
	lines         LineCount
	build         func(c *builder, in column)
	endsSelection bool // a triple click does not take it with the next
}

func (d *Document) addTitle(text content.Content) {
	d.add(d.dp(titleText.Leading), atLeast(1), func(c *builder) {
		spans := []typeset.Span{c.span(text.Title, titleText, c.Text)}
		if text.Added+text.Removed > 0 {
			spans = append(spans, c.span(" ", titleText, c.Text))
		}
		if text.Added > 0 {
			spans = append(spans, c.span(fmt.Sprint(" +", text.Added), BarText, c.Added.Sign))
		}
		if text.Removed > 0 {
			spans = append(spans, c.span(fmt.Sprint(" −", text.Removed), BarText, c.Removed.Sign))
		}
		p := c.Place(typeset.Frame{Width: c.width, LineHeight: c.dp(titleText.Leading), Justified: true}, image.Point{}, spans...)
		c.Texts = append(c.Texts, p)
		c.height = p.Box.Max.Y
	})
}

func (d *Document) addBlocks(blocks []content.Block) {
	previous := new(content.Block)
	fromRight := false
	for i := range blocks {
		b := &blocks[i]
		if b.Kind != markdown.CodeBlock && len(b.Text) > 0 { // code and tables follow the text before them
			fromRight = d.Mode == typeset.Natural && len(b.Within) > 0 && typeset.StartsRightToLeft(b.Text.String())
		}
		d.blocks++
		d.addBlock(b, d.spaceAbove(b, previous, i == 0), fromRight)
		previous = b
	}
}

func (d *Document) addBlock(b *content.Block, space int, fromRight bool) {
	for i, section := range d.sections(b) {
		above := 0
		if i == 0 {
			above = space
		}
		d.add(above+section.height, section.lines, func(c *builder) {
			c.height = above
			in, bars := c.indent(b.Within, i == 0, fromRight)
			section.build(c, in)
			for _, bar := range bars {
				box := rect(bar.x, 0, c.dp(quoteBarWidth), c.height)
				if bar.First {
					box.Min.Y = above
				}
				c.shape(box, 0, c.Border)
			}
		})
		if section.endsSelection {
			d.blocks++
		}
	}
}

// sections cuts up a block. A new kind of block needs only a case here.
func (d *Document) sections(b *content.Block) []section {
	if len(b.Pictures) > 0 {
		return d.figureSections(b.Pictures)
	}
	switch b.Kind {
	case markdown.Rule:
		return []section{{height: d.dp(gap), build: (*builder).rule}}
	case markdown.CodeBlock:
		return d.codeSections(b)
	case markdown.Table:
		return d.tableSections(b)
	}
	return d.proseSections(b)
}

func (c *builder) rule(in column) {
	c.shape(rect(in.x, c.height+c.dp(SmallGap), in.width, c.line()), 0, c.Border)
	c.height += c.dp(gap)
}

func proseStyle(b *content.Block) TextStyle {
	switch {
	case b.Tone != "":
		return BarText
	case b.Kind != markdown.Heading:
		return BodyText
	case b.Level <= 2:
		return headingText
	}
	return BodyText.bold()
}

func (d *Document) proseSections(b *content.Block) (sections []section) {
	style := proseStyle(b)
	quoted := slices.ContainsFunc(b.Within, func(c markdown.Container) bool { return c.Quote })
	ink := d.textInk(!quoted && b.Tone != content.Quiet)
	if b.Tone == content.Warning {
		ink = d.Warning
	}
	for _, part := range partsOf(b.Text) {
		build := func(c *builder, in column) {
			p := c.prose(part.text, style, ink, in, c.height)
			if part.goesOn {
				p.separator = ""
			} else if c.markers > 0 {
				p.separator = " "
			}
			c.height = p.Box.Max.Y
		}
		sections = append(sections, section{height: d.guessHeight(part.lines, part.bytes, style), lines: atLeast(part.lines), build: build})
	}
	return sections
}

// guessHeight takes a character for half as wide as it is tall.
func (d *Document) guessHeight(lines, bytes int, style TextStyle) int {
	return max(lines, 1+bytes*d.dp(style.Size)/2/max(1, d.width)) * d.dp(style.Leading)
}

func (d *Document) spaceAbove(b, previous *content.Block, first bool) int {
	isItem := func(b *content.Block) bool {
		return b.Kind == markdown.Paragraph && len(b.Within) > 0 && !b.Within[len(b.Within)-1].Quote
	}
	switch {
	case isItem(b) && isItem(previous), previous.Kind == markdown.Heading && b.Kind == markdown.Paragraph:
		return d.dp(lineGap)
	case first && b.Kind == markdown.Paragraph:
		return d.dp(titleGap)
	case first:
		return d.dp(mediumGap)
	case b.Kind == markdown.Heading:
		return d.dp(headingGap)
	}
	return d.dp(blockGap)
}

// WidthFor is what the widest block needs of the kinds that suffer from wrapping.
func (c Style) WidthFor(blocks []content.Block) (width int) {
	for _, b := range blocks {
		width = max(width, c.blockWidth(&b)+len(b.Within)*c.dp(itemIndent))
	}
	return width
}

func (c Style) blockWidth(b *content.Block) int {
	if len(b.Pictures) > 0 {
		return c.figuresWidth(b.Pictures)
	}
	switch b.Kind {
	case markdown.CodeBlock:
		return c.codeWidth(b)
	case markdown.Table:
		return c.tableWidth(b.Rows)
	}
	return 0
}
