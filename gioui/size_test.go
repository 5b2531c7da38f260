package gioui

import (
	"image"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
)

func TestTheWindowWidensForCodeAndTablesOnly(t *testing.T) {
	line := strings.Repeat("word ", 16)
	equal(t, "the width for prose", newScreen(t, ask("a", line)).size.X, int(Width))
	for _, message := range []string{"```\n" + line, "- ```diff\n  +" + line, "|a|b|\n|-|-|\n|" + line + "|c|"} {
		s := newScreen(t, ask("a", message))
		equal(t, "the window is wider", s.size.X > int(Width), true)
		equal(t, "the lines that it takes", len(s.textBox("word").Lines), 1)
	}
}

func TestTheKeysForTheSizeOfText(t *testing.T) {
	s := newScreen(t, permissionFor("ls"))
	usual := s.size
	press := func(name key.Name, times int) {
		for range times {
			s.key(name, key.ModShortcut)
		}
		s.wait(time.Second)
	}
	press("+", 1)
	press("=", 1)
	equal(t, "the width after two steps", s.size.X, usual.X*125/100)
	press("+", 20)
	s.middle(onChoice, 0)
	s.middle(onChoice, 1)
	equal(t, "the largest width on this monitor", s.size.X, usual.X*150/100)
	equal(t, "the command is in view at the largest size", s.inView()[1], "ls")
	press("-", 20)
	equal(t, "the least width", s.size.X, usual.X*80/100)
	press("0", 1)
	equal(t, "the size", s.size, usual)
	equal(t, "anything was entered", s.model.Active().Draft().IsEmpty(), true)
}

func TestLargerTextMakesALowWindowTallerButIsNotRememberedAsItsSize(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	chosen := s.size
	s.SetSize(chosen)
	s.frame()
	s.Zoom = 150
	s.wait(time.Second)
	equal(t, "taller", s.size.Y > chosen.Y*5/4, true)
	equal(t, "the size to remember", s.grip.chosen, chosen)
}

func TestASizeSetByHandLastsUntilADoubleClick(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	drag := func(edges int, by image.Point) {
		from := s.middle(onGrip, edges)
		s.dragOver(from, from.Add(by))
		s.wait(time.Second)
	}
	usual := s.size
	drag(rightEdge|bottomEdge, image.Pt(100, 300))
	drag(rightEdge, image.Pt(50, 50))
	s.arrive(permissionFor(strings.Repeat("wide ", 5000)))
	s.wait(time.Second)
	equal(t, "the size", s.size, usual.Add(image.Pt(150, 300)))

	drag(rightEdge|bottomEdge, image.Pt(-2000, -2000))
	equal(t, "the least size", s.size, image.Pt(int(leastWidth), int(leastHeight)))
	s.middle(onDismiss, 0)
	s.arrive(ask("c", strings.Repeat("a\n", 50)))
	equal(t, "the size with a new ring", s.size, image.Pt(int(leastWidth), int(roomyHeight)))

	s.key(key.NameTab)
	s.clickOn(onGrip, bottomEdge)
	s.clickOn(onGrip, bottomEdge)
	s.wait(time.Second)
	equal(t, "the size for the content", s.size, image.Pt(int(widest), tallest))
}

func TestOptionsShareARowOfAWideWindowAndTheArrowsFollowIt(t *testing.T) {
	r := ask("a", "```\n"+strings.Repeat("wide ", 20), "w", "x", "y", "z")
	r.SelectionMode = ring.Single
	s := newScreen(t, r)
	equal(t, "the second is beside the first", s.middle(onOption, 1).Y, s.middle(onOption, 0).Y)
	s.key(key.NameRightArrow)
	s.key(key.NameRightArrow) // at the end of the row
	s.key(key.NameReturn)
	s.wantAnswer("a", "Selected: x")
}

func TestAWindowOfWholePointsAsksForNoHalfPoint(t *testing.T) {
	s, retina := newScreen(t, ask("a", "?")), unit.Metric{PxPerDp: 2, PxPerSp: 2}
	w := window{monitor: desktop.Monitor{WholePoints: true}}
	w.limit.width, w.limit.height = 1000, 1000
	w.fit(s.View, retina)
	s.SetSize(image.Pt(1201, 1300))
	equal(t, "the size", w.fit(s.View, retina), image.Pt(1202, 1300))
}

func TestAWindowMadeSmallStillShowsTheQuestionAboveALongReply(t *testing.T) {
	s := newScreen(t, ask("a", "?"), largest())
	chosen := image.Pt(int(leastWidth), int(leastHeight))
	s.SetSize(chosen)
	s.key(key.NameTab)
	for range mostFieldLines {
		s.typeText("x")
		s.key(key.NameReturn, key.ModShift)
	}
	s.wait(time.Second)
	equal(t, "the message has room", s.page().viewport.Dy() >= 3*int(bodyText.leading), true)
	s.middle(onOption, 0)
	equal(t, "the size to remember", s.grip.chosen, chosen)
}
