// Package content turns a ring into the blocks that the window and the phone
// show: its message, details, diff and attachments. It knows nothing of pixels.
// ring-mcp must not import it, because the Markdown parser would slow its start.
package content

import (
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/surface/content/markdown"
)

// Content is what a ring gives to read. Characters that could disguise text are spelled out.
type Content struct {
	Title          string
	Added, Removed int // lines of the ring's own diff
	Blocks         []Block
	// Omits reports that some of an attached file is not in Blocks.
	Omits bool
}

// A Block is a block of Markdown, or a row of pictures.
type Block struct {
	markdown.Block
	// Lines are a code block's. Heading goes above them, in the same box.
	Heading, Lines []diff.Line
	IsDiff         bool
	// IsExcerpt marks the code block of a file that is too long to show whole.
	IsExcerpt bool
	Pictures  []Picture
	Tone      Tone
}

// A Tone says how much a block stands out.
type Tone string

// The tones, other than the usual one.
const (
	Warning Tone = "warning"
	Quiet   Tone = "quiet"
	// Command is for the code block that a permission request is about.
	Command Tone = "command"
)

// Of parses a ring. It reads the attached texts, but no picture.
func Of(r ring.Request, read Reader) Content {
	c := withoutAttachments(r, markdown.Parse)
	c.addAttachments(r.Attachments, read)
	return c
}

// Plain is for a ring that has crashed a window. It formats nothing, and only names the attachments.
func Plain(r ring.Request) Content {
	c := withoutAttachments(r, func(text string) []markdown.Block {
		return []markdown.Block{{Text: markdown.Text{{Text: ring.Reveal(text)}}}}
	})
	for _, a := range r.Attached() {
		c.Blocks = append(c.Blocks, Note("Attached, and not shown: "+a.String()))
	}
	return c
}

// Note is a remark of Ring's own, in italics.
func Note(text string) Block {
	return Block{Block: markdown.Block{Text: markdown.Text{{Text: ring.RevealLine(text), Italic: true}}}}
}

func withoutAttachments(r ring.Request, parse func(string) []markdown.Block) Content {
	switch {
	case r.Permission && !r.Markdown:
		parse = markdown.Literal
	case r.Verbatim:
		parse = markdown.Verbatim
	}
	r = r.Readable()
	c := Content{Title: ring.RevealLine(r.Title)}
	for _, warning := range r.Warnings {
		c.addRemark(warning, Warning)
	}
	if r.Message != "" {
		c.add(parse(r.Message))
		if r.Permission && !r.Markdown {
			c.Blocks[len(c.Blocks)-1].Tone = Command
		}
	}
	if strings.TrimSpace(r.Details) != "" {
		c.add([]markdown.Block{{Kind: markdown.Rule}})
		c.add(parse(r.Details))
	}
	c.addDiff(r.Diff)
	c.addRemark(r.Context, Quiet)
	return c
}

func (c *Content) addRemark(text string, tone Tone) {
	if text != "" {
		c.Blocks = append(c.Blocks, Block{Block: markdown.Block{Text: markdown.Text{{Text: ring.Literal(text)}}}, Tone: tone})
	}
}

func (c *Content) add(blocks []markdown.Block) {
	c.Blocks = slices.Grow(c.Blocks, len(blocks))
	for _, b := range blocks {
		next := Block{Block: b}
		if b.Kind == markdown.CodeBlock {
			language, _, hasMore := strings.Cut(strings.ToLower(b.Label), " ")
			next.setCode(b.Text.String(), language)
			if next.IsDiff && !hasMore { // its colours say what it is
				next.Label = ""
			}
		}
		c.Blocks = append(c.Blocks, next)
	}
}

func (b *Block) setCode(text, language string) {
	b.IsDiff = language == "diff" || language == "patch"
	if b.IsDiff && text != "" {
		b.Lines = diff.Patch(text).Lines()
		return
	}
	b.Lines = make([]diff.Line, 0, 1+strings.Count(text, "\n"))
	for line := range strings.SplitSeq(text, "\n") {
		b.Lines = append(b.Lines, diff.Line{Text: line})
	}
}

// addDiff puts a ring's own diff below its message. A literal message becomes the heading of the diff's box.
func (c *Content) addDiff(d diff.Diff) {
	d.Hunks = slices.Clone(d.Hunks)
	for i, h := range d.Hunks {
		d.Hunks[i].Text = ring.Literal(h.Text)
	}
	b := Block{Block: markdown.Block{Kind: markdown.CodeBlock}, Lines: d.Lines(), IsDiff: true}
	if len(b.Lines) == 0 {
		return
	}
	if i := slices.IndexFunc(c.Blocks, func(b Block) bool { return b.Tone != Warning }); i >= 0 && i == len(c.Blocks)-1 && c.Blocks[i].isBareCode() {
		b.Heading = c.Blocks[i].Lines
		c.Blocks = c.Blocks[:i]
	}
	c.Blocks = append(c.Blocks, b)
	c.Added = diff.Count(b.Lines, diff.Added)
	c.Removed = diff.Count(b.Lines, diff.Removed)
}

func (b Block) isBareCode() bool { return b.Kind == markdown.CodeBlock && b.Label == "" && !b.IsDiff }
