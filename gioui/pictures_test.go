package gioui

import (
	"bytes"
	"errors"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func blankPNG(tb testing.TB, width, height int) []byte {
	var file bytes.Buffer
	must(tb, png.Encode(&file, image.NewGray(image.Rect(0, 0, width, height))))
	return file.Bytes()
}

// withFiles shows a request with the attachments at paths, among some files in a folder.
func withFiles(t *testing.T, r ring.Request, paths ...string) *screen {
	dir := t.TempDir()
	for name, content := range map[string][]byte{
		"a.png": blankPNG(t, 1280, 720), "b.png": blankPNG(t, 1280, 720), "cut.png": blankPNG(t, 1280, 720)[:99],
		"run.log": []byte("\x1b[31mfirst line\r\n" + strings.Repeat("more\n", 9000) + "last line\n"), "report.pdf": {0},
	} {
		must(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
	}
	must(t, attachment.Add(&r, dir, paths))
	s := newScreen(t)
	s.OpenAttachment = func(_ string, index int) (*os.File, error) {
		return os.Open(filepath.Join(dir, r.Attachments[index].Name))
	}
	s.arrive(r)
	s.wait(time.Second)
	return s
}

func (s *screen) loadAll() {
	for s.LoadImages(); s.images.busy; s.LoadImages() {
		(<-s.finished)()
		s.frame()
	}
}

// pasteFrom presses Ctrl+V. The function that it returns lets the clipboard reply.
func (s *screen) pasteFrom(content desktop.Clipboard, err error) (reply func()) {
	s.ReadClipboard = func() (desktop.Clipboard, error) { return content, err }
	s.key("V", key.ModShortcut)
	s.frame()
	return func() {
		(<-s.finished)()
		s.frame()
	}
}

func pasteScreen(t *testing.T, r ring.Request) (s *screen, picture desktop.Clipboard) {
	scratch.Home(t)
	return newScreen(t, r), desktop.Clipboard{Picture: blankPNG(t, 64, 36)}
}

func TestTextIsShownFirstAndNothingMovesWhenPicturesComeIn(t *testing.T) {
	s := withFiles(t, ask("a", "Which?", "A", "B"), "a.png", "cut.png")
	equal(t, "the text and the names show with nothing decoded", s.shows("Which?") && s.shows("cut.png") && len(s.images.made) == 0, true)
	size, answer := s.size, s.middle(onAnswer, 0)
	equal(t, "they are side by side", s.middle(onFigure, 0).Y, s.middle(onFigure, 1).Y)
	s.loadAll()
	equal(t, "pictures tried", len(s.images.made), 2)
	equal(t, "the damaged one says so", s.shows("damaged"), true)
	equal(t, "nothing moved", s.size == size && s.middle(onAnswer, 0) == answer, true)
}

func TestAMarkdownImageIsShownInItsPlaceOrStaysText(t *testing.T) {
	s := withFiles(t, ask("a", "Before ![The new one](a.png) after `![](b.png)` ![gone](c.png)"))
	equal(t, "figures", len(s.page().figures()), 1)
	for _, text := range []string{"Before", "The new one", "after", "![](b.png)", "![gone](c.png)"} {
		equal(t, text+" shows", s.shows(text), true)
	}
	equal(t, "its address shows", s.shows("(a.png)"), false)
}

func TestOtherFilesAreCodeOrNamed(t *testing.T) {
	s := withFiles(t, ask("a", "See", "OK"), "report.pdf", "run.log")
	equal(t, "the start shows", s.shows("report.pdf · 1 B is not shown") && s.shows("first line") && !s.shows("U+00"), true)
	s.key(key.NameEnd)
	s.frame()
	equal(t, "the end shows", s.shows("last line"), true)
}

func TestARingThatCrashedTheWindowReadsNoFile(t *testing.T) {
	s := withFiles(t, ask("a", "![](b.png)"), "a.png", "run.log")
	s.clickOn(onFigure, 0)
	s.frame()
	s.OpenAttachment = func(string, int) (*os.File, error) { panic("opened") }
	s.model.Apply(ring.Change{Kind: ring.Changed, ID: "a", State: ring.State{Plain: true}}, s.clock)
	s.frame()
	equal(t, "pictures wanted", len(s.images.wanted), 0)
	equal(t, "all are named", s.shows("a.png") && s.shows("run.log") && s.shows("![](b.png)"), true)
}

func TestClosingALargePictureNeverEndsTheRing(t *testing.T) {
	s := withFiles(t, ask("a", "Which?"), "a.png", "b.png")
	small := s.size
	for _, name := range []key.Name{key.NameEscape, key.NameReturn} {
		s.clickOn(onFigure, 1)
		s.frame()
		s.clickOn(onEnlarged, 0) // the rest of a double click
		s.wait(time.Second)
		equal(t, "it is open, and larger", s.shows("2 of 2") && s.size.X > small.X, true)
		s.key(key.NameRightArrow)
		s.frame()
		equal(t, "the arrow leads on", s.shows("1 of 2"), true)
		s.key(name)
		s.wait(200 * time.Millisecond)
		s.key(name)
		s.wait(time.Second)
		equal(t, "the outcome", s.outcomes["a"], "")
		equal(t, "the size", s.size, small)
	}
	s.clickOn(onFigure, 0)
	s.wait(time.Second)
	s.typeText("this")
	s.key(key.NameReturn)
	s.wait(time.Second)
	s.key(key.NameReturn)
	s.wantAnswer("a", "this")
}

func TestKeysWaitForAPastedPicture(t *testing.T) {
	s, picture := pasteScreen(t, ask("a", "?"))
	reply := s.pasteFrom(picture, nil)
	s.typeText("like so")
	s.key(key.NameReturn)
	s.wait(3 * time.Second)
	equal(t, "the footer says why they wait", s.shows("Pasting…"), true)
	reply()
	s.wantAnswer("a", "like so\nAttached picture (64x36): "+pasted.All()[0].Path)
}

func TestAPasteThatHangsGivesTheKeysBack(t *testing.T) {
	s, picture := pasteScreen(t, ask("a", "?"))
	reply := s.pasteFrom(picture, nil)
	s.typeText("kept")
	s.key(key.NameReturn)
	s.wait(readingLimit)
	reply()
	equal(t, "the tab says so", s.shows("Not pasted"), true)
	equal(t, "the draft", s.model.Active().Draft().String(), "kept")
	equal(t, "files saved", len(pasted.All()), 0)
}

func TestAThumbnailIsRemovedWithItsFile(t *testing.T) {
	s, picture := pasteScreen(t, ask("a", "?"))
	for range 3 {
		s.pasteFrom(picture, nil)()
	}
	s.wait(time.Second)
	for range 2 { // a double click removes one
		s.clickOn(onRemove, 0)
		s.frame()
	}
	equal(t, "files after a click", len(pasted.All()), 2)
	s.typeText("ab")
	for range 9 {
		s.key(key.NameDeleteBackward)
		s.wait(30 * time.Millisecond)
	}
	equal(t, "files after a held Backspace", len(s.model.Active().Files), 2)
	s.wait(time.Second)
	s.key(key.NameDeleteBackward)
	s.key(key.NameReturn)
	s.frame()
	equal(t, "files after Backspace", len(pasted.All()), 1)
	s.wantAnswer("a", "Attached picture (64x36): "+pasted.All()[0].Path)
}

func TestAPasteThatCannotBeUsedSaysWhyAndSendsNothing(t *testing.T) {
	far := ask("a", "?")
	far.Origin.Host = "box"
	picture := blankPNG(t, 64, 36)
	var nine []string
	for i := range 9 {
		nine = append(nine, strconv.Itoa(i))
	}
	for why, c := range map[string]struct {
		ring.Request
		desktop.Clipboard
		err error
	}{
		"holds no text":   {Request: ask("a", "?")},
		"does not reply":  {Request: ask("a", "?"), err: errors.New("it does not reply")},
		"damaged":         {Request: ask("a", "?"), Clipboard: desktop.Clipboard{Picture: picture[:60]}},
		"50 megapixels":   {Request: ask("a", "?"), Clipboard: desktop.Clipboard{Picture: []byte("GIF89a\xFF\xFF\xFF\xFF\x00\x00\x00")}},
		"20 MB":           {Request: ask("a", "?"), Clipboard: desktop.Clipboard{Picture: make([]byte, ring.MaxFileBytes+1)}},
		"up to 8":         {Request: ask("a", "?"), Clipboard: desktop.Clipboard{Files: nine}},
		"gone.txt: there": {Request: ask("a", "?"), Clipboard: desktop.Clipboard{Files: []string{"/no/gone.txt"}}},
		"folder":          {Request: far, Clipboard: desktop.Clipboard{Files: []string{t.TempDir()}}},
		"takes no files":  {Request: ask("a", "?", "Yes", "No"), Clipboard: desktop.Clipboard{Picture: picture}},
	} {
		s, _ := pasteScreen(t, c.Request)
		reply := s.pasteFrom(c.Clipboard, c.err)
		s.typeText("1")
		s.key(key.NameReturn)
		reply()
		equal(t, why+" is given as the reason", s.shows(why), true)
		s.wait(time.Second)
		s.key(key.NameReturn)
		s.frame()
		equal(t, why+": the outcome of two hurried Enters", s.outcomes["a"], "")
		equal(t, why+": files saved", len(pasted.All()), 0)
	}
}

func TestAPictureOnAPermissionRequestDoesNotAllow(t *testing.T) {
	r := ask("a", "rm -r build", "Allow", ring.Deny)
	r.Permission, r.AllowText, r.SelectionMode = true, true, ring.Single
	s, picture := pasteScreen(t, r)
	s.pasteFrom(picture, nil)()
	s.play("⌤…")
	equal(t, "what Ctrl+Enter sent", s.sent(), "")
	s.play("⏎")
	equal(t, "Enter denied", strings.HasPrefix(s.sent(), "Selected: Deny | Note: Attached picture"), true)
}

func TestAPictureForATabThatHasClosedIsDropped(t *testing.T) {
	s, picture := pasteScreen(t, ask("a", "?"))
	s.arrive(ask("b", "?"))
	reply := s.pasteFrom(picture, nil)
	s.model.Apply(ring.Change{Kind: ring.Closed, ID: "a"}, s.clock)
	reply()
	equal(t, "files in the next tab, or on the disk", len(s.model.Active().Files)+len(pasted.All()), 0)
}
