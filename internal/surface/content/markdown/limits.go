package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark may read a whole line again for each level of nesting, and a whole
// paragraph again for each mark in it. These limits keep its work in line with
// the length of a message. What lies past them is shown as it was written.
const (
	mostLevels  = 12   // of quotes and lists
	mostLines   = 32   // that are searched together for the end of a code span, link or emphasis
	mostMarks   = 1000 // in those lines
	mostColumns = 16
)

// A nestingLimit opens no quote or list below mostLevels.
type nestingLimit struct{ parser.BlockParser }

func (p nestingLimit) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	levels := 0
	for n := parent; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindBlockquote || n.Kind() == ast.KindListItem {
			levels++
		}
	}
	if levels >= mostLevels {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

// A lineLimit makes each line of a long paragraph, such as a log, a block of its own within it.
type lineLimit struct{ parser.BlockParser }

func (p lineLimit) Close(node ast.Node, reader text.Reader, pc parser.Context) {
	p.BlockParser.Close(node, reader, pc)
	if node.Lines().Len() <= mostLines {
		return
	}
	paragraph := ast.NewTextBlock()
	for _, segment := range linesOf(node) {
		line := ast.NewTextBlock()
		line.Lines().Append(segment)
		paragraph.AppendChild(paragraph, line)
	}
	node.Parent().ReplaceChild(node.Parent(), node, paragraph)
}

func linesOf(node ast.Node) []text.Segment { return node.Lines().Sliced(0, node.Lines().Len()) }

// A markLimit takes the marks of a block for text once there were mostMarks of them.
type markLimit struct {
	parser.InlineParser
	count *markCount
}

// A markCount is shared by all of a parser's markLimits.
type markCount struct {
	block ast.Node
	marks int
}

func (p markLimit) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	if p.count.block != parent {
		*p.count = markCount{block: parent}
	}
	p.count.marks++
	if p.count.marks > mostMarks {
		return nil
	}
	return p.InlineParser.Parse(parent, block, pc)
}

// A cellLimit leaves a table as text if it is too wide, or if padding its short
// rows would make more cells than it has bytes.
type cellLimit struct{ parser.ParagraphTransformer }

func (p cellLimit) Transform(node *ast.Paragraph, reader text.Reader, pc parser.Context) {
	bars, size := 0, 0
	for _, line := range linesOf(node) {
		bars = max(bars, bytes.Count(line.Value(reader.Source()), []byte("|")))
		size += line.Len()
	}
	if bars <= mostColumns+1 && bars*node.Lines().Len() <= size {
		p.ParagraphTransformer.Transform(node, reader, pc)
	}
}
