// Package document lays out a ring's title and message. It knows nothing of Gio,
// and gives the window text and shapes at their places.
package document

import (
	"cmp"
	"image"
	"iter"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A Document is the part of a tab that is there to be read, at one width. It is a
// stack of chunks, and each is laid out when it first comes into view. So a
// frame costs the same however long the document is.
type Document struct {
	Style
	width  int
	labels map[string]*typeset.Paragraph
	chunks []Chunk
	// hasTops reports that no height has changed since the tops were added up.
	hasTops bool
	blocks  int
}

// A Chunk is a screenful of a document at most, unless it is one very long line.
// Which chunks a text makes does not depend on the width.
type Chunk struct {
	Top, Height int       // estimates, as long as a chunk up to here has no drawing
	lines       LineCount // of text
	block       int       // which paragraph, code block or table it is a part of
	build       func(*builder)
	Drawing     *Drawing
}

// An Anchor is a height on a document that stays put when estimates change.
type Anchor struct{ chunk, offset int }

// New cuts up a ring's content, and lays out none of it yet.
func New(text content.Content, style Style, width int) *Document {
	d := &Document{Style: style, width: width, labels: map[string]*typeset.Paragraph{}, chunks: make([]Chunk, 0, 1+len(text.Blocks))}
	d.addTitle(text)
	d.addBlocks(text.Blocks)
	return d
}

// add puts a chunk at the end, as a part of the latest block.
func (d *Document) add(height int, lines LineCount, build func(*builder)) {
	d.chunks = append(d.chunks, Chunk{Height: height, lines: lines, block: d.blocks, build: build})
}

// laidOut returns chunk i with its drawing and its true height.
func (d *Document) laidOut(i int) *Chunk {
	p := &d.chunks[i]
	if p.Drawing == nil {
		c := builder{Style: d.Style, Drawing: new(Drawing), width: d.width, labels: d.labels}
		p.build(&c)
		d.hasTops = d.hasTops && p.Height == c.height
		p.Drawing = c.Drawing
		p.Height = c.height
		_, lines := p.Drawing.linesOutside(0, 0)
		p.lines = LineCount{Lines: lines}
	}
	return p
}

// Height puts each chunk below the one before, and returns the document's height.
func (d *Document) Height() int {
	if !d.hasTops {
		for i := 1; i < len(d.chunks); i++ {
			d.chunks[i].Top = d.chunks[i-1].Top + d.chunks[i-1].Height
		}
		d.hasTops = true
	}
	last := &d.chunks[len(d.chunks)-1]
	return last.Top + last.Height
}

// HeightUpTo is the document's true height, or limit if that is less.
func (d *Document) HeightUpTo(limit int) int {
	height := 0
	for i := 0; i < len(d.chunks) && height < limit; i++ {
		height += d.laidOut(i).Height
	}
	return min(height, limit)
}

// AnchorAt names a height by the chunk that is nearest to it.
func (d *Document) AnchorAt(y int) Anchor {
	d.Height()
	after, _ := slices.BinarySearchFunc(d.chunks, y+1, func(p Chunk, y int) int { return cmp.Compare(p.Top, y) })
	i := max(0, after-1)
	return Anchor{i, y - d.chunks[i].Top}
}

// HeightOf is how far down an anchor lies, by the present estimates.
func (d *Document) HeightOf(a Anchor) int {
	d.Height()
	return d.chunks[a.chunk].Top + a.offset
}

// Moved goes a true distance from an anchor, and lays out the chunks on the
// way. Only above the first chunk and below the last does it end outside one.
func (d *Document) Moved(a Anchor, distance int) Anchor {
	a.offset += distance
	for a.offset < 0 && a.chunk > 0 {
		a.chunk--
		a.offset += d.laidOut(a.chunk).Height
	}
	for a.offset >= d.laidOut(a.chunk).Height && a.chunk < len(d.chunks)-1 {
		a.offset -= d.chunks[a.chunk].Height
		a.chunk++
	}
	return a
}

// LayOutView lays out a view of the given height from top on. It returns top,
// moved so that the view lies within the document.
func (d *Document) LayOutView(top Anchor, height int) Anchor {
	bottom := d.Moved(top, height)
	beyond := bottom.offset - d.chunks[bottom.chunk].Height
	top = d.Moved(bottom, -height-max(0, beyond))
	top.offset = max(0, top.offset)
	d.Moved(top, height)
	return top
}

// Across yields the chunks in a band of heights, all of which were laid out.
func (d *Document) Across(band image.Rectangle) iter.Seq2[int, *Chunk] {
	return func(yield func(int, *Chunk) bool) {
		for i := d.AnchorAt(band.Min.Y).chunk; i < len(d.chunks) && d.chunks[i].Top < band.Max.Y; i++ {
			if !yield(i, &d.chunks[i]) {
				return
			}
		}
	}
}

// Nearest is an anchor on this document for one of another that has the same content, or more or less of it.
func (d *Document) Nearest(a Anchor) Anchor {
	a.chunk = min(a.chunk, len(d.chunks)-1)
	a.offset = min(a.offset, d.laidOut(a.chunk).Height)
	return a
}
