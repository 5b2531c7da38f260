package gioui

import (
	"image"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestTabSaysWhenNobodyWaits(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	setUnawaited := func(unawaited bool) {
		s.model.Apply(ring.Change{Kind: ring.Changed, ID: "a", State: ring.State{Unawaited: unawaited}}, s.clock)
		s.frame()
		equal(t, "the line is shown", s.shows("No agent is waiting"), unawaited)
	}
	setUnawaited(true)
	s.typeText("yes")
	s.wait(time.Second)
	setUnawaited(false)
	s.clickOn(onAnswer, 0)
	equal(t, "tabs after a click on a button that has just moved", s.model.Len(), 1)
	s.wait(time.Second)
	s.clickOn(onAnswer, 0)
	s.wantAnswer("a", "yes")
}

func TestANoticeThatTakesNoReplyPromisesNone(t *testing.T) {
	s := newScreen(t, ask("a", "Reply in the terminal.", ring.OK))
	s.model.Apply(ring.Change{Kind: ring.Changed, ID: "a", State: ring.State{Unawaited: true}}, s.clock)
	s.frame()
	equal(t, "the line is shown", s.shows("No agent is waiting"), false)
}

func TestANarrowFooterLeavesOutWhatDoesNotFit(t *testing.T) {
	for _, skippable := range []bool{false, true} {
		r := ask("a", "?", "x", "y")
		r.SelectionMode, r.Skippable = ring.Single, skippable
		s := newScreen(t, r)
		s.SetSize(image.Pt(int(leastWidth), int(leastHeight)))
		s.frame()
		equal(t, "the keys are named", s.shows("Space"), !skippable)
		equal(t, "their hint is begun", s.shows("cho"), false)

		s.Focused, s.Shortcut = false, "Ctrl+Alt+Space"
		s.frame()
		equal(t, "the shortcut is named", s.shows("Ctrl Alt Space"), !skippable)
	}
}
