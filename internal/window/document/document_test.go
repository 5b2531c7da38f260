package document

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

var style = Style{Setter: new(typeset.Setter), Scale: 1, Colors: &Colors{
	Added:   DiffColors{Fill: color.NRGBA{G: 1}, Words: color.NRGBA{G: 2}},
	Removed: DiffColors{Fill: color.NRGBA{R: 1}, Words: color.NRGBA{R: 2}},
}}

// A laidOut is a whole message, below the title "a".
type laidOut struct {
	*Document
	t rapid.TB
}

func layOut(t rapid.TB, message string, width int) laidOut {
	d := New(content.Of(ring.Request{Question: ring.Question{Title: "a", Message: message}}, nil), style, width)
	d.HeightUpTo(farAway)
	return laidOut{d, t}
}

// text finds the first one that starts with text.
func (d laidOut) text(text string) TextBox {
	for _, chunk := range d.chunks {
		for _, p := range chunk.Drawing.Texts {
			if strings.HasPrefix(string(p.Text), text) {
				return p
			}
		}
	}
	d.t.Fatalf("no text starts with %q", text)
	return TextBox{}
}

// inked is where a text box has its text.
func (p TextBox) inked(line int) image.Rectangle {
	return p.BoxesInLines(0, len(p.Text), line, line)[0].Add(p.Box.Min)
}

func equal[T comparable](t rapid.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("%s is %#v, want %#v", what, got, want)
	}
}

func TestWrappedCodeKeepsItsIndentation(t *testing.T) {
	d := layOut(t, "```\n\t  call("+strings.Repeat("argument, ", 40)+")\n```", 460)
	p := d.text("\t  call")
	start := p.Boxes(3, 4)[0].Min.X + p.Box.Min.X
	for line := 1; line < len(p.Lines); line++ {
		equal(t, "where a wrapped line starts", p.inked(line).Min.X, start)
	}
	equal(t, "it wraps", len(p.Lines) > 2, true)
}

func TestATablesColumnsFitTheirWordsAndKeepTheirAlignment(t *testing.T) {
	d := layOut(t, "|Name|Throughput/s|p50|Ok|Notes|\n|-|-:|-|:-:|-|\n"+
		"|Postgres|7|12 ms|y|"+strings.Repeat("Some remarks that go on. ", 12)+"|\n|SQLite|12345|1 ms|maybe|-|", 460)
	equal(t, "the lines of a long heading", len(d.text("Throughput/s").Lines), 1)
	equal(t, "the remarks wrap", len(d.text("Some remarks").Lines) > 1, true)
	equal(t, "the right edges", d.text("7").inked(0).Max.X, d.text("12345").inked(0).Max.X)
	short, long := d.text("y").inked(0), d.text("maybe").inked(0)
	skew := short.Min.X - long.Min.X - (long.Max.X - short.Max.X)
	equal(t, "centred", max(skew, -skew) <= 2, true)
}

func TestARightToLeftListHasItsMarkersOnTheRight(t *testing.T) {
	d := layOut(t, "- \u05d0\u05d1\n\n1. \u05d2\u05d3", 460)
	for marker, item := range map[string]string{"•": "\u05d0", "\u200f1.": "\u05d2"} {
		distance := d.text(marker).Box.Min.X - d.text(item).inked(0).Max.X
		equal(t, marker+" is just right of its item", 0 < distance && distance < d.dp(itemIndent), true)
	}
}

func TestADiffMarksItsLinesAndWords(t *testing.T) {
	d := layOut(t, "```diff\n@@ -41,2 +41,2 @@\n same\n-limit: 20,\n+limit: 25,\n```", 460)
	widths := map[color.NRGBA]int{}
	for _, m := range d.chunks[1].Drawing.Shapes {
		widths[m.Ink] += m.Box.Dx()
	}
	for _, side := range []DiffColors{d.Added, d.Removed} {
		equal(t, "the line is coloured", widths[side.Fill] > 400, true)
		equal(t, "the characters that are marked", widths[side.Words]/d.cells(1, codeLook{TextStyle: codeText}), 2)
	}
}

func TestACopyDoesNotDependOnTheWidth(t *testing.T) {
	parts := rapid.SampledFrom([]string{"word ", "**bold** ", "`code` ", "\n", "\n\n", "\n- ", "\n> ", "\n```\n", "\n|a|b|\n|-|-|\n|c|d|\n", "\n---\n"})
	rapid.Check(t, func(t *rapid.T) {
		message := strings.Join(rapid.SliceOfN(parts, 1, 80).Draw(t, "message"), "")
		copyAt := func(width int) string {
			d := layOut(t, message, width)
			return d.TextOf(Selection{To: Position{len(d.chunks) - 1, farAway, 0}})
		}
		equal(t, "the copy", copyAt(rapid.IntRange(100, 600).Draw(t, "width")), copyAt(2000))
	})
}

func TestFiguresOfAnyShapeStayApartAndWithinTheDocument(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var figures []content.Picture
		for range rapid.IntRange(1, ring.MaxAttachments).Draw(t, "count") {
			figures = append(figures, content.Picture{Size: image.Pt(rapid.IntRange(1, 7000).Draw(t, "x"), rapid.IntRange(1, 7000).Draw(t, "y"))})
		}
		d := New(content.Content{Blocks: []content.Block{{Pictures: figures}}}, style, rapid.IntRange(300, 1300).Draw(t, "width"))
		for i := range d.chunks {
			chunk, left := d.laidOut(i), 0
			for _, f := range chunk.Drawing.Figures {
				if min(f.Shown.X, f.Shown.Y) < 1 || f.Shown.X > f.Frame.Dx() || f.Shown.Y > f.Frame.Dy() || !f.Frame.In(image.Rect(left, 0, d.width, chunk.Height)) {
					t.Fatalf("%v is drawn at %v in %v", f.Size, f.Shown, f.Frame)
				}
				left = f.Frame.Max.X
			}
		}
	})
}
