package markdown

import (
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
)

// A Span is text in one style.
type Span struct {
	Text                       string
	Bold, Italic, Code, Struck bool
	// URL is where a click leads. It is http or https, and is itself shown.
	URL string
	// Image is the address of an image that is not on the web. The text is the image as it was written.
	Image string
}

// Text is a run of spans.
type Text []Span

// add appends words in the style of a span that has no text.
func (t Text) add(style Span, words string) Text {
	if words == "" {
		return t
	}
	style.Text = words
	return append(t, style)
}

// joined makes one span of each run of spans in the same style.
func (t Text) joined() (joined Text) {
	for len(t) > 0 {
		style := t[0].style()
		var words strings.Builder
		for ; len(t) > 0 && t[0].style() == style; t = t[1:] {
			words.WriteString(t[0].Text)
		}
		joined = joined.add(style, words.String())
	}
	return joined
}

func (s Span) style() Span {
	s.Text = ""
	return s
}

// spells reports whether the spans together are exactly words.
func (t Text) spells(words string) bool {
	for _, span := range t {
		rest, ok := strings.CutPrefix(words, span.Text)
		if !ok {
			return false
		}
		words = rest
	}
	return words == ""
}

// text is the content of a paragraph, heading or cell.
func (r *reader) text(block ast.Node) Text { return r.inline(nil, block, Span{}).joined() }

// inline appends the children of parent. Backslashes and entities are not
// decoded: they are more often a path or code than an escape.
func (r *reader) inline(t Text, parent ast.Node, outer Span) Text {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		style := outer
		switch n := n.(type) {
		case *ast.Text:
			t = t.add(style, r.words(n))
		case *ast.TextBlock: // a line of a long paragraph
			t = r.inline(t, n, style)
		case *ast.AutoLink:
			address := string(n.Label(r.source))
			if isWeb(address) {
				style.URL = address
			}
			t = t.add(style, address)
		case *ast.Link:
			t = r.link(t, n, style, "[", string(n.Destination), string(n.Title))
		case *ast.Image:
			t = r.image(t, n, style)
		case *ast.Emphasis:
			style.Bold = style.Bold || n.Level == 2
			style.Italic = style.Italic || n.Level == 1
			t = r.inline(t, n, style)
		case *gfm.Strikethrough:
			style.Struck = true
			t = r.inline(t, n, style)
		case *ast.CodeSpan:
			style.Code = true
			t = r.inline(t, n, style)
		}
	}
	return t
}

func (r *reader) words(n *ast.Text) string {
	words := string(n.Value(r.source))
	if n.HardLineBreak() && r.source[n.Segment.Stop] == '\\' {
		words += `\`
	}
	if n.HardLineBreak() || n.SoftLineBreak() {
		words += "\n"
	}
	return words
}

// image makes one span of an image that may be a local picture.
func (r *reader) image(t Text, n *ast.Image, style Span) Text {
	address := string(n.Destination)
	start := len(t)
	t = r.link(t, n, style, "![", address, string(n.Title))
	if isWeb(address) || n.Parent().Kind() == ast.KindImage {
		return t
	}
	style.Image = address
	return t[:start].add(style, t[start:].String())
}

// link shows a web link as its text and its address. Anything else, such as
// handlers[0](event), stays as it was written.
func (r *reader) link(t Text, n ast.Node, style Span, opening, address, title string) Text {
	if !isWeb(address) {
		tail, _ := n.AttributeString(linkTail)
		written, _ := tail.(string)
		return r.inline(t.add(style, opening), n, style).add(style, written)
	}
	linked := style
	linked.URL = address
	if title != "" {
		title = ` "` + title + `"`
	}
	start := len(t)
	t = r.inline(t, n, linked)
	if label := t[start:]; len(label) == 0 || label.spells(address) {
		return t[:start].add(linked, address).add(style, title)
	}
	return t.add(style, " (").add(linked, address).add(style, title+")")
}

func isWeb(address string) bool {
	u, err := url.Parse(address)
	return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
}
