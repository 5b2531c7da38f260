package content

import (
	"cmp"
	"fmt"
	"image"
	"path"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
)

// A Reader returns the copy of a ring's attachment, by its position.
type Reader func(index int) ([]byte, error)

// A Picture is an attachment that is one.
type Picture struct {
	Index   int
	Size    image.Point
	Caption string
}

type attachments []ring.Attachment

// addAttachments puts pictures where the Markdown names them, and the other attachments at the end.
func (c *Content) addAttachments(all attachments, read Reader) {
	if len(all) == 0 {
		return
	}
	c.placeNamed(all)
	for i, a := range all {
		switch {
		case a.Address != "":
			c.Omits = c.Omits || !a.IsPicture()
		case a.IsPicture():
			c.addPicture(all.picture(i, ""), nil)
		case a.Size == 0:
			c.Blocks = append(c.Blocks, Note(a.Name+" is empty."))
		case a.Copied == 0:
			c.omit(a.String() + " is not shown: it is neither text nor a picture.")
		default:
			if data, err := read(i); err != nil {
				c.omit(fmt.Sprintf("%s cannot be shown: %v.", a.Name, err))
			} else {
				c.addFile(a, data)
			}
		}
	}
}

func (c *Content) omit(why string) {
	c.Blocks = append(c.Blocks, Note(why))
	c.Omits = true
}

func (c *Content) addFile(a ring.Attachment, data []byte) {
	text := strings.ToValidUTF8(string(data[:min(len(data), ring.MaxExcerpt)]), "")
	text = ring.Reveal(ring.StripColors(strings.TrimRight(text, "\r\n")))
	b := Block{
		Block:     markdown.Block{Kind: markdown.CodeBlock, Label: ring.RevealLine(a.String())},
		IsExcerpt: a.Size > ring.MaxExcerpt,
	}
	b.setCode(text, strings.TrimPrefix(strings.ToLower(path.Ext(a.Name)), "."))
	c.Blocks = append(c.Blocks, b)
	c.Omits = c.Omits || b.IsExcerpt || a.Copied != a.Size
}

// addPicture puts a picture beside those just before it.
func (c *Content) addPicture(p Picture, within []markdown.Container) {
	if len(c.Blocks) > 0 {
		last := &c.Blocks[len(c.Blocks)-1]
		if len(last.Pictures) > 0 && slices.Equal(Continued(last.Within), within) {
			last.Pictures = append(last.Pictures, p)
			return
		}
	}
	c.Blocks = append(c.Blocks, Block{Block: markdown.Block{Within: within}, Pictures: []Picture{p}})
}

// Continued is the same quotes and list items, for a block that is not their first.
func Continued(within []markdown.Container) []markdown.Container {
	within = slices.Clone(within)
	for i := range within {
		within[i].First = false
	}
	return within
}

// placeNamed cuts each paragraph at its pictures. Those of a heading or a table go below it.
func (c *Content) placeNamed(all attachments) {
	blocks := c.Blocks
	c.Blocks = nil
	for _, b := range blocks {
		if b.Kind == markdown.Paragraph {
			c.addParagraph(b, all)
			continue
		}
		c.Blocks = append(c.Blocks, b)
		for _, text := range append(slices.Concat(b.Rows...), b.Text) {
			for _, span := range text {
				if p, ok := all.namedBy(span); ok {
					c.addPicture(p, Continued(b.Within))
				}
			}
		}
	}
}

func (c *Content) addParagraph(paragraph Block, all attachments) {
	within := paragraph.Within
	addText := func(text markdown.Text) {
		text = trimmed(text)
		if len(text) > 0 {
			c.Blocks = append(c.Blocks, Block{Block: markdown.Block{Within: within, Text: text}})
			within = Continued(within)
		}
	}
	start := 0
	for i, span := range paragraph.Text {
		if p, ok := all.namedBy(span); ok {
			addText(paragraph.Text[start:i])
			c.addPicture(p, within)
			within = Continued(within)
			start = i + 1
		}
	}
	if start == 0 {
		c.Blocks = append(c.Blocks, paragraph)
	} else {
		addText(paragraph.Text[start:])
	}
}

func trimmed(text markdown.Text) markdown.Text {
	if strings.TrimSpace(text.String()) == "" {
		return nil
	}
	text = slices.Clone(text)
	text[0].Text = strings.TrimLeft(text[0].Text, " \n")
	text[len(text)-1].Text = strings.TrimRight(text[len(text)-1].Text, " \n")
	return slices.DeleteFunc(text, func(span markdown.Span) bool { return span.Text == "" })
}

// namedBy finds the picture that a Markdown image names. The image's words become the caption.
func (all attachments) namedBy(span markdown.Span) (Picture, bool) {
	index := slices.IndexFunc(all, func(a ring.Attachment) bool { return a.Address == span.Image && a.IsPicture() })
	if span.Image == "" || index < 0 {
		return Picture{}, false
	}
	words, _, _ := strings.Cut(strings.TrimPrefix(span.Text, "!["), "](")
	return all.picture(index, ring.Shorten(strings.TrimSpace(words), ring.MaxTitle)), true
}

func (all attachments) picture(index int, caption string) Picture {
	a := all[index]
	return Picture{Index: index, Size: image.Pt(a.Width, a.Height), Caption: ring.RevealLine(cmp.Or(caption, a.Name))}
}
