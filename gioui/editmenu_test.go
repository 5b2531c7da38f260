package gioui

import (
	"image"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
)

// pickByRightClick clicks an item in the menu of what lies at a point.
func (s *screen) pickByRightClick(at image.Point, item int) {
	s.wait(time.Second)
	s.router.Queue(s.pointer(pointer.Move, at, 0), s.pointer(pointer.Press, at, pointer.ButtonSecondary), s.pointer(pointer.Release, at, 0))
	s.wait(time.Second)
	s.clickOn(onMenuItem, item)
}

func TestTheMenuOfTheFieldCutsAndUndoes(t *testing.T) {
	const cut, selectAll, undo = 0, 3, 4
	s := newScreen(t, ask("a", "?"))
	s.typeText("one two")
	s.frame()
	at := s.middle(onField, 0)
	s.pickByRightClick(at, selectAll)
	s.pickByRightClick(at, cut)
	equal(t, "the clipboard", s.clipboard(), "one two")
	equal(t, "the text", s.model.Active().Text, "")
	s.pickByRightClick(at, undo)
	s.frame()
	equal(t, "the text after undo", s.model.Active().Text, "one two")
}

func TestTheMenuOfALinkCopiesItAndOpensNothing(t *testing.T) {
	s := newScreen(t, ask("a", "https://example.com/x"))
	s.pickByRightClick(s.middle(onLink, 0), 1)
	equal(t, "the clipboard", s.clipboard(), "https://example.com/x")
	equal(t, "links opened", len(s.opened), 0)
}

func TestADoubleClickInTheFieldSelectsAWord(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.typeText("first second")
	s.frame()
	at := s.page().field.box.Min.Add(image.Pt(10, 5))
	s.dragOver(at, at)
	s.dragOver(at, at)
	s.typeText("a")
	s.key(key.NameReturn)
	s.wantAnswer("a", "a second")
}

func TestTheFieldGrowsAndThenScrolls(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	low := s.size.Y
	s.askToPaste("top\n" + strings.Repeat("more\n", 9) + "bottom")()
	s.frame()
	equal(t, "the window has grown", s.size.Y > low, true)
	equal(t, "only the end is shown", s.shows("bottom") && !s.shows("top"), true)
	s.roll(s.middle(onField, 0), -500)
	equal(t, "only the start is shown", s.shows("top") && !s.shows("bottom"), true)
	s.typeText("!")
	s.frame()
	equal(t, "a key brings the caret back", s.shows("bottom!"), true)
}
