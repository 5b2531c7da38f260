package markdown

import (
	"bytes"
	"regexp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// newParser reads GitHub's Markdown, less the parts that swallow ordinary text:
// HTML (Vec<T>), link definitions ([info]: done) and underlined headings.
func newParser() parser.Parser {
	webAddress := regexp.MustCompile(`^https?://[!#-;=?-\[\]-_a-~]+`) // the stock pattern misses localhost
	count := new(markCount)
	limited := func(p parser.InlineParser) parser.InlineParser { return markLimit{p, count} }
	links := parser.NewLinkParser()
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(
			parser.NewThematicBreakParser(), nestingLimit{parser.NewListParser()}, parser.NewListItemParser(),
			parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
			nestingLimit{quoteParser{parser.NewBlockquoteParser()}}, lineLimit{parser.NewParagraphParser()},
		)...),
		parser.WithInlineParsers(inOrder(
			limited(parser.NewCodeSpanParser()), linkParser{limited(links), links.(parser.CloseBlocker)},
			webParser{parser.NewAutoLinkParser()},
			limited(emphasisParser('*')), limited(emphasisParser('_')), limited(emphasisParser('~')),
			webParser{extension.NewLinkifyParser(extension.WithLinkifyURLRegexp(webAddress))},
		)...),
		parser.WithParagraphTransformers(inOrder(cellLimit{extension.NewTableParagraphTransformer()})...),
	)
}

func inOrder(parsers ...any) (ranked []util.PrioritizedValue) {
	for i, p := range parsers {
		ranked = append(ranked, util.Prioritized(p, i))
	}
	return ranked
}

// A quoteParser needs a space after the ">", so ">= 5" and ">>> x" are text.
type quoteParser struct{ parser.BlockParser }

func startsQuote(reader text.Reader) bool {
	line, _ := reader.PeekLine()
	line = bytes.TrimSpace(line)
	return len(line) < 2 || util.IsSpace(line[1])
}

func (p quoteParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if !startsQuote(reader) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func (p quoteParser) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	if !startsQuote(reader) {
		return parser.Close
	}
	return p.BlockParser.Continue(node, reader, pc)
}

// A webParser takes <https://example.com> for a link, but not <std::vector>.
// It also spares each word a search for the "@" of a mail address.
type webParser struct{ parser.InlineParser }

func (p webParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if line[0] != 'h' {
		line = line[1:] // the bracket or space before the address
	}
	if bytes.HasPrefix(line, []byte("http://")) || bytes.HasPrefix(line, []byte("https://")) {
		return p.InlineParser.Parse(parent, block, pc)
	}
	return nil
}

// A linkParser notes, under linkTail, how each link was written from its "]" on.
type linkParser struct {
	parser.InlineParser
	parser.CloseBlocker
}

const linkTail = "tail"

func (p linkParser) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	_, from := block.Position()
	n := p.InlineParser.Parse(parent, block, pc)
	if n != nil {
		_, to := block.Position()
		n.SetAttributeString(linkTail, string(block.Source()[from.Start:to.Start]))
	}
	return n
}

// An emphasisParser reads one of *, _ and ~~, but only at the edge of a word,
// so that 2*3*4, src/*/lib/*, __init__ and ~/bin keep their characters.
type emphasisParser byte

func (p emphasisParser) Trigger() []byte         { return []byte{byte(p)} }
func (p emphasisParser) IsDelimiter(b byte) bool { return b == byte(p) }

func (p emphasisParser) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	// The * of a glob must not pair with one half of a **.
	return opener.Char == closer.Char && (opener.Length == closer.Length || opener.OriginalLength == 3 || closer.OriginalLength == 3)
}

func (p emphasisParser) OnMatch(length int) ast.Node {
	if p == '~' {
		return gfm.NewStrikethrough()
	}
	return ast.NewEmphasis(length)
}

func (p emphasisParser) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	before := block.PrecendingCharacter()
	line, segment := block.PeekLine()
	d := parser.ScanDelimiter(line, before, 1, p)
	mark, rest := line[:d.Length], line[d.Length:]
	word, _, _ := bytes.Cut(bytes.TrimSuffix(rest, []byte("\n")), []byte(" "))
	after := []rune(string(word[:min(len(word), 8)]) + "  ")

	// Chinese and Japanese have no spaces to mark the edge of a word.
	d.CanOpen = (d.CanOpen || isWide(before) && len(word) > 0) && !joins(before) && before != '.'
	atWideEdge := isWide(before) || isWide(after[0]) && d.Length > 1 && !unicode.IsSpace(before)
	joinsNext := joins(after[0]) || after[0] == '.' && joins(after[1])
	d.CanClose = (d.CanClose || atWideEdge) && before != '/' && (!joinsNext || isWide(before) && d.Length > 1)
	glob := d.Length == 1 && (after[0] == '.' || after[0] == '/')
	d.CanOpen = d.CanOpen && !glob
	isPythonName := p == '_' && d.Length > 1 && bytes.Contains(word, mark) // such as __init__
	if isPythonName || d.Length > 3 || p == '~' && d.Length != 2 {
		d.CanOpen, d.CanClose = false, false
	}
	d.Segment = segment.WithStop(segment.Start + d.Length)
	block.Advance(d.Length)
	pc.PushDelimiter(d)
	return d
}

// joins reports whether r makes the mark beside it part of a name or a path.
func joins(r rune) bool {
	return r <= unicode.MaxASCII && (util.IsAlphaNumeric(byte(r)) || strings.ContainsRune(`/\`, r))
}

func isWide(r rune) bool {
	return r > unicode.MaxASCII && util.IsEastAsianWideRune(r) || '！' <= r && r <= '～'
}
