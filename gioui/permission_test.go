package gioui

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

func permissionFor(input string) ring.Request {
	r := ask("Allow Bash?", input, "Allow", "Deny")
	r.Permission, r.SelectionMode, r.AllowText = true, ring.Single, true
	return r
}

func TestAllTextOfAPermissionTabIsInTheOrderInWhichItRuns(t *testing.T) {
	const command = "cat \u05d0\u05d1 > \u05d2\u05d3"
	r := ask(command, command, command, command)
	r.Permission, r.Descriptions = true, []string{"", command}
	r.Origin = ring.Origin{Project: command, Host: command}
	s := newScreen(t, r, ask("second tab", "?"))
	places := 0
	for line := range s.pictures.stale {
		if p := line.paragraph; string(p.Text) == command {
			places++
			left := func(position int) int { return p.Boxes(position, position+1)[0].Min.X }
			equal(t, "cat, the source, > and the target run from the left", slices.IsSorted([]int{left(0), left(4), left(7), left(9)}), true)
		}
	}
	equal(t, "the number of places: strip, host, project, title, message, button, grant and description", places, 8)
}

func TestAPermissionTabSaysWhatIsOutOfSight(t *testing.T) {
	s := newScreen(t, permissionFor("ls"+strings.Repeat("\n", 61)+"rm -rf ~"))
	p := s.page()
	below := 62 - (len(s.inView()) - 1) // less the title
	equal(t, "it counts the lines that follow", s.shows(fmt.Sprint(" ", below, " more lines below")) && p.overflow() > 0, true)
	equal(t, "it speaks of lines above", s.shows("above"), false)

	s.key(key.NamePageDown)
	s.frame()
	equal(t, "it speaks of both sides", s.shows("above · ↓"), true)

	s.roll(s.middle(onScrollbar, 0), 50_000)
	equal(t, "it speaks of lines above", s.shows("more lines above"), true)
	equal(t, "it speaks of lines below", s.shows("below"), false)
}

func TestAPermissionTabWarnsOfEveryHiddenLineAndNoOther(t *testing.T) {
	for lines := 1; lines < 30; lines++ {
		s := newScreen(t, permissionFor(strings.Repeat("\n", lines-1)+"rm"))
		p := s.page()
		hidden := s.textBox("rm").Box.Max.Y > p.viewport.Dy()
		equal(t, "it warns", s.shows("more line"), hidden)
	}
}

func TestTheCountOfHiddenLinesIsNeverTooHighAndNeverFalselyZero(t *testing.T) {
	for name, text := range hardCharacters {
		r := permissionFor(strings.Repeat(text(150)+"\n", 40))
		s := newScreen(t, r)
		p := s.page()
		whole := s.afresh()
		textsOf(whole)
		for _, scroll := range []int{0, p.overflow() / 2, farAway} {
			p.scroll = scroll
			s.frame()
			above, below := p.doc.LinesOutside(p.viewport.Sub(p.origin()))
			trueAbove, trueBelow := whole.LinesOutside(rect(0, whole.HeightOf(p.top), 1, p.viewport.Dy()))
			for said, truth := range map[document.LineCount]int{above: trueAbove.Lines, below: trueBelow.Lines} {
				if said.Lines > truth || said.Lines < truth && (!said.AtLeast || said.Lines == 0) {
					t.Errorf("%s: it says %v, and there are %d", name, said, truth)
				}
			}
		}
	}
}

func TestTheHiddenLinesOfADiffAreCountedAsTheyAreNumbered(t *testing.T) {
	r := permissionFor("/a/b")
	r.Diff = diff.Files("", strings.Repeat(strings.Repeat("wraps ", 30)+"\n", 800))
	s := newScreen(t, r)
	p := s.page()
	whole := 0
	for _, text := range textsOf(s.afresh())[:100] {
		if len(text.Lines) > 1 && text.Box.Max.Y <= p.viewport.Dy() {
			whole++
		}
	}
	equal(t, "the count is exact", whole > 0 && s.shows(fmt.Sprint("↓ ", 800-whole, " more lines below")), true)
}

func TestAPlainDocumentShowsTheMessageAsWrittenInEmbeddedFonts(t *testing.T) {
	s := newScreen(t)
	r := ask("\u05d0", "# **a** [b](http://c)\n> 👨\u200d\a", "构")
	r.Descriptions = []string{"e\u0301"}
	doc := s.documentOf(r, typeset.Plain)
	var shown []string
	for _, p := range slices.Concat(textsOf(doc), s.newOptionList(r, typeset.Plain, int(Width)).options[0].texts) {
		shown = append(shown, string(p.Text))
	}
	equal(t, "the text", strings.Join(shown, "|"), "<U+05D0>|# **a** [b](http://c)\n> <U+1F468><U+200D><U+0007>|<U+6784>|e<U+0301>")

	for name, text := range hardCharacters {
		textsOf(s.documentOf(ask(text(200), text(2000)), typeset.Plain))
		equal(t, name+" needs the system's fonts", s.setter.UsedSystemFonts(), false)
	}
}
