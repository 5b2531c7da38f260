// Package markdown turns an agent's message into a flat list of blocks to draw.
// Agents mix Markdown with paths, globs and code, so wherever the two could be
// confused the characters are kept: see dialect.go. The work grows in line with
// the length of the message: see limits.go.
package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// Kind is the kind of a Block.
type Kind int

// The kinds of blocks.
const (
	Paragraph Kind = iota
	Heading
	CodeBlock
	Rule
	Table
)

// A Block is a piece of a message that starts on a new line.
type Block struct {
	Kind Kind
	// Within lists the quotes and list items around the block, outermost first.
	Within []Container
	Text   Text
	Level  int      // of a Heading
	Label  string   // of a CodeBlock: what follows its opening fence
	Rows   [][]Text // of a Table, the header first
	Aligns []Align  // of a Table's columns
}

// Align is the side of its column that a cell keeps to.
type Align = gfm.Alignment

// The alignments that a table can ask for.
const (
	Left   = gfm.AlignLeft
	Center = gfm.AlignCenter
	Right  = gfm.AlignRight
)

// The markers of list items, apart from numbers and a diff's signs.
const (
	Bullet   = "•"
	OpenTask = "[ ]"
	DoneTask = "[x]"
)

// A Container is a quote or a list item.
type Container struct {
	Quote bool
	// Marker is the item's bullet, number or task box. First reports whether it is drawn
	// beside this block.
	Marker string
	First  bool
}

// Parse reads a message. Characters that could disguise text are spelled out.
func Parse(message string) []Block {
	// goldmark takes the last character of some lines for a line break.
	r := reader{source: []byte(strings.TrimSuffix(ring.Reveal(withLineBreaks(message)), "\n") + "\n")}
	document := newParser().Parse(text.NewReader(r.source))
	for n := document.FirstChild(); n != nil; n = n.NextSibling() {
		list, isList := n.(*ast.List)
		r.isDiff = r.isDiff || isList && list.Marker == '+'
	}
	r.children(document)
	return r.blocks
}

// Verbatim is a text as one code block.
func Verbatim(text string) []Block {
	return []Block{{Kind: CodeBlock, Text: Text{{Text: ring.Reveal(text)}}}}
}

// Literal is Verbatim for what will run, in which no character may hide.
func Literal(message string) []Block { return Verbatim(ring.Literal(message)) }

type reader struct {
	source []byte
	isDiff bool // "-" and "+" may mean removed and added
	within []Container
	blocks []Block
}

func (r *reader) add(b Block) {
	b.Within = slices.Clone(r.within)
	r.blocks = append(r.blocks, b)
	for i := range r.within {
		r.within[i].First = false
	}
}

func (r *reader) children(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch n := n.(type) {
		case *ast.List:
			r.children(n)
		case *ast.ListItem:
			r.contain(n, Container{Marker: r.marker(n), First: true})
		case *ast.Blockquote:
			r.contain(n, Container{Quote: true, First: true})
		case *ast.Heading:
			r.add(Block{Kind: Heading, Level: n.Level, Text: r.text(n)})
		case *ast.FencedCodeBlock, *ast.CodeBlock:
			r.add(r.code(n))
		case *ast.ThematicBreak:
			r.add(Block{Kind: Rule})
		case *gfm.Table:
			r.add(r.table(n))
		default:
			r.paragraph(r.text(n))
		}
	}
}

// paragraph takes a task's box off the start of a list item. It replaces a bullet, and follows a number.
func (r *reader) paragraph(t Text) {
	last := len(r.within) - 1
	box, rest := cutTaskBox(t)
	switch {
	case box == "" || last < 0 || r.within[last].Quote || !r.within[last].First:
		r.add(Block{Text: t})
	case r.within[last].Marker == Bullet:
		r.within[last].Marker = box
		r.add(Block{Text: rest})
	default:
		r.within = append(r.within, Container{Marker: box, First: true})
		r.add(Block{Text: rest})
		r.within = r.within[:last+1]
	}
}

func cutTaskBox(t Text) (box string, rest Text) {
	if len(t) == 0 || t[0].style() != (Span{}) {
		return "", t
	}
	for _, written := range []string{OpenTask, DoneTask, "[X]"} {
		if words, ok := strings.CutPrefix(t[0].Text, written+" "); ok {
			return strings.ToLower(written), append(Text{}.add(Span{}, words), t[1:]...)
		}
	}
	return "", t
}

func (r *reader) contain(n ast.Node, c Container) {
	r.within = append(r.within, c)
	r.children(n)
	if !n.HasChildren() {
		r.add(Block{})
	}
	r.within = r.within[:len(r.within)-1]
}

// marker keeps an item's number as it was written.
func (r *reader) marker(item *ast.ListItem) string {
	list, _ := item.Parent().(*ast.List)
	switch {
	case list.IsOrdered():
		written := r.source[min(item.Pos(), len(r.source)):]
		number, _, _ := bytes.Cut(written, []byte{list.Marker})
		return string(bytes.TrimSpace(number)) + string(list.Marker)
	case list.Marker == '+', list.Marker == '-' && r.isDiff:
		return string(list.Marker)
	}
	return Bullet
}

func (r *reader) code(n ast.Node) Block {
	b := Block{Kind: CodeBlock, Text: Text{{Text: strings.TrimSuffix(string(n.Lines().Value(r.source)), "\n")}}}
	if fenced, ok := n.(*ast.FencedCodeBlock); ok && fenced.Info != nil {
		b.Label = string(fenced.Info.Value(r.source))
	}
	return b
}

func (r *reader) table(table *gfm.Table) Block {
	b := Block{Kind: Table, Aligns: table.Alignments}
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []Text
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, r.text(cell))
		}
		// The parser drops the cells past the last column.
		if last := row.LastChild().Lines(); last.Len() > 0 {
			rest, _, _ := bytes.Cut(r.source[last.At(0).Stop:], []byte("\n"))
			rest = bytes.TrimRight(rest, "| \t")
			if len(rest) > 0 {
				cells[len(cells)-1] = cells[len(cells)-1].add(Span{}, string(rest)).joined()
			}
		}
		b.Rows = append(b.Rows, cells)
	}
	return b
}
