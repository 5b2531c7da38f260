package gioui

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

func (s *screen) documentOf(r ring.Request, mode typeset.Mode) *document.Document {
	if mode == typeset.Plain {
		return document.New(content.Plain(r), s.documentStyle(mode), int(Width))
	}
	return document.New(content.Of(r, nil), s.documentStyle(mode), int(Width))
}

// afresh is the active tab's document, with nothing laid out.
func (s *screen) afresh() *document.Document {
	p := s.page()
	return document.New(*p.content, s.documentStyle(p.parsedAs), p.viewport.Dx())
}

// textsOf lays out all of a document, and returns its text at its place there.
func textsOf(s *document.Document) (all []document.TextBox) {
	for _, chunk := range s.Across(rect(0, 0, 1, s.HeightUpTo(farAway))) {
		for _, p := range chunk.Drawing.Texts {
			p.Box = p.Box.Add(image.Pt(0, chunk.Top))
			all = append(all, p)
		}
	}
	return all
}

// textBox finds the first one that starts with text.
func (s *screen) textBox(text string) document.TextBox {
	s.tb.Helper()
	for _, p := range textsOf(s.page().doc) {
		if strings.HasPrefix(string(p.Text), text) {
			return p
		}
	}
	s.tb.Fatalf("no text starts with %q", text)
	return document.TextBox{}
}

// inView is the text that the last frame showed whole, a line at a time.
func (s *screen) inView() (lines []string) {
	page := s.page()
	visible := page.viewport.Sub(page.origin())
	for _, chunk := range page.doc.Across(visible) {
		for _, p := range chunk.Drawing.Texts {
			leading := p.Size.Y / len(p.Lines)
			for line := range p.Lines {
				top := p.Box.Min.Y + line*leading
				if visible.Min.Y <= chunk.Top+top && chunk.Top+top+leading <= visible.Max.Y {
					from := p.PositionAt(image.Pt(-1, line*leading))
					lines = append(lines, string(p.Text[from:p.PositionAt(image.Pt(unbounded, line*leading))]))
				}
			}
		}
	}
	return lines
}

// numberedWords has the words w0, w1 and so on, in lines whose height is hard to guess.
func numberedWords(words int, lineStart string) string {
	var text strings.Builder
	for i := range words {
		if i%7 == 0 || i%11 == 0 {
			text.WriteString(lineStart)
		}
		fmt.Fprintf(&text, "w%d %s ", i, strings.Repeat("W", i%40))
	}
	return text.String()
}

func TestPagingEitherWayPassesOverNoWord(t *testing.T) {
	const words = 1500
	for name, message := range map[string]string{
		"paragraphs": numberedWords(words, "\n\n"),
		"lines":      numberedWords(words, "\n"),
		"one line":   numberedWords(words, ""),
		"code":       "```" + numberedWords(words, "\n\t\t\t\t\t\t\t\t"),
		"table":      "|a|\n|-|" + numberedWords(words, "\n|"),
		"one cell":   "|a|\n|-|\n|" + numberedWords(words, ""),
	} {
		for start, pageKey := range map[int]key.Name{-farAway: key.NamePageDown, farAway: key.NamePageUp} {
			s := newScreen(t, ask("a", message))
			s.page().scroll = start
			seen := map[string]bool{}
			for range 150 {
				s.frame()
				for _, word := range strings.Fields(strings.Join(s.inView(), " ")) {
					seen[word] = true
				}
				s.key(pageKey)
			}
			for i := range words {
				equal(t, fmt.Sprintf("%s, with %s: w%d was seen", name, pageKey, i), seen[fmt.Sprint("w", i)], true)
			}
		}
	}
}

func TestOnlyWhatIsInViewIsLaidOut(t *testing.T) {
	s := newScreen(t, permissionFor(strings.Repeat("a line of code\n", 13_000)+"the end"))
	s.dragOver(s.page().thumb.Min, s.size)
	s.frame()
	equal(t, "the end is shown", s.shows("the end"), true)
	laidOut := 0
	for _, chunk := range s.page().doc.Across(rect(0, 0, 1, farAway)) {
		if chunk.Drawing != nil {
			laidOut += len(chunk.Drawing.Texts)
		}
	}
	equal(t, "few lines were laid out", laidOut < 100, true)
}

func TestALongTextIsCopiedWhole(t *testing.T) {
	for name, text := range map[string]string{
		"lines":    strings.TrimSpace(numberedWords(900, "\n\n\t")),
		"one line": numberedWords(900, ""),
		"one word": strings.Repeat("é", 2*document.LongestRun+1),
		"at a cut": strings.Repeat("a", document.LongestRun) + "\nb\n",
	} {
		s := newScreen(t, permissionFor(text))
		for range 3 {
			s.clickOn(onText, 0)
		}
		s.key("C", key.ModShortcut)
		equal(t, name+" is copied whole", s.clipboard() == text, true)
	}
}

func TestTheViewStaysOnItsTextWhenTheDocumentIsMadeAnew(t *testing.T) {
	s := newScreen(t, ask("a", numberedWords(3000, "\n\n")))
	s.page().scroll = s.page().overflow() / 2
	s.frame()
	before := s.inView()[0]
	s.Dark = true
	s.frame()
	equal(t, "the first line", s.inView()[0], before)
}

func TestChoicesFieldAndButtonsStayInViewOfALongMessage(t *testing.T) {
	s := newScreen(t, permissionFor(strings.Repeat("line\n", 800)))
	for range 2 {
		for _, kind := range []targetKind{onChoice, onField, onDismiss} {
			s.middle(kind, 0)
		}
		s.middle(onChoice, 1)
		s.roll(s.middle(onText, 0), 2500)
	}
}

func TestTasksAreBoxesAndAreCopiedAsWritten(t *testing.T) {
	s := newScreen(t, ask("a", "- [x] done\n- [ ] to do"))
	equal(t, "brackets are shown", s.shows("["), false)
	s.dragOver(s.page().origin(), s.size)
	s.key("C", key.ModShortcut)
	equal(t, "the copy", s.clipboard(), "a\n[x] done\n[ ] to do")
}

func TestADiffBlockIsNumberedAndCopiedAsWritten(t *testing.T) {
	const patch = "@@ -41,2 +41,2 @@\n same\n-limit: 20,\n+limit: 25,"
	s := newScreen(t, ask("a", "```diff\n"+patch+"\n```"))
	equal(t, "a line number is shown", s.shows("42"), true)
	for range 3 {
		s.clickOn(onText, 0)
	}
	s.key("C", key.ModShortcut)
	equal(t, "the copy", s.clipboard(), patch)
}

func TestAClickAsTheWindowGrowsDoesNothing(t *testing.T) {
	s := newScreen(t, ask("a", "?", "x"))
	s.arrive(ask("b", "?"), ask("c", "?")) // for the strip of tabs
	s.clickOn(onOption, 0)
	s.clickOn(onDismiss, 0)
	s.wait(time.Second)
	equal(t, "nothing was picked or closed", s.model.Len() == 3 && !s.model.Active().HasSelection(), true)
	s.clickOn(onDismiss, 0)
	s.frame()
	equal(t, "open tabs after a later click", s.model.Len(), 2)
}

func TestDetailsFollowTheMessageAndOnlyAPermissionShowsColourCodes(t *testing.T) {
	r := ask("\x1b[1ma", "\x1b[31m# b\x1b]0;unended\nc", "\x1b[32mx")
	r.Details = "**d**"
	shown := func(r ring.Request) string {
		s := newScreen(t, r)
		equal(t, "the option has a code", s.shows("[32m"), r.Permission)
		return strings.Join(s.inView(), "|")
	}
	equal(t, "Markdown", shown(r), "a|b|c|d")
	r.Verbatim = true
	equal(t, "verbatim", shown(r), "a|# b|c|**d**")
	r.Permission = true
	equal(t, "a permission", shown(r), "<U+001B>[1ma|<U+001B>[31m# b<U+001B>]0;unended|c|**d**")
}

func TestAPermissionsDiffHidesNoCharacter(t *testing.T) {
	r := permissionFor("/a/b")
	r.Subject, r.Diff = "Edit b", diff.Files("x\r\n", "x\u00a0\u202e\n")
	s := newScreen(t, r)
	equal(t, "the tab", strings.Join(s.inView(), "|"), "Edit b  +1 −1|/a/b|-|x<U+000D>|+|x<U+00A0><U+202E>")
}

func TestLongMarkdownIsWholeFromTheSecondFrame(t *testing.T) {
	s := newScreen(t)
	s.arrive(ask("a", numberedWords(3000, "\n\n")+"\n\nthe end"))
	_, wakes := s.router.WakeupTime()
	equal(t, "the first frame has only the start, and asks for another", s.page().isCut && s.shows("w0") && wakes, true)
	s.page().scroll = farAway
	s.frame()
	equal(t, "the end is shown", s.shows("the end"), true)
}
