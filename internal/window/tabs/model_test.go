package tabs_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

func TestAnswers(t *testing.T) {
	single := ask("a", "x", "y", "z")
	single.SelectionMode = ring.Single
	for name, c := range map[string]struct {
		request     ring.Request
		typed, want string
	}{
		"text":                       {ask("a"), "1 up", "1 up"},
		"nothing":                    {ask("a"), "", "(empty response)"},
		"options come in list order": {ask("a", "x", "y", "z"), "31", "Selected: x, z"},
		"a digit toggles":            {ask("a", "x", "y"), "121", "Selected: y"},
		"single keeps the last":      {single, "13", "Selected: z"},
		"a note alone":               {withNote(ask("a", "x")), "neither", "neither"},
	} {
		t.Run(name, func(t *testing.T) {
			d := ready(t, c.request)
			d.write(c.typed)
			d.tap(tabs.Enter)
			d.wantOutcome("a", "User answered: "+c.want)
		})
	}
}

func TestTheTabToTheRightIsNext(t *testing.T) {
	d := ready(t, ask("a"), ask("b"), ask("c"))
	d.Cycle(1, d.now)
	d.tap(tabs.Escape)
	d.wantOpen("a", "*c")
	d.wait(time.Second)
	d.tap(tabs.Escape)
	d.wantOpen("*a")
}

func TestAnOlderRingGoesFirstButDoesNotComeForward(t *testing.T) {
	d := ready(t, ask("new"))
	d.write("so far")
	old := ask("old")
	old.Created = d.now.Add(-time.Hour)
	d.arrive(old)
	d.wantOpen("old", "*new")
	equal(t, "old tab seen", d.Tabs()[0].Seen, false)
	d.tap(tabs.Enter) // and raises no guard
	d.wantOutcome("new", "User answered: so far")
}

func TestAnUnsentDraftReachesTheDaemonHoweverItsTabCloses(t *testing.T) {
	d := ready(t, ask("a"), ask("b"))
	d.typeKey("x") // with no frame since
	d.withdraw("a")
	equal(t, "the withdrawn draft", d.outcomes["a"].Text, "x")
	d.wait(2 * time.Second)
	d.write("half")
	d.DismissAll(d.now)
	equal(t, "the dismissed draft", d.outcomes["b"].Text, "half")
}

func TestANewDaemonGetsTheDraftsAndLeavesTheTabsAlone(t *testing.T) {
	d := ready(t, ask("a"), ask("b"))
	d.write("mine")
	clear(d.kept)
	d.drawing = ""
	d.arrive(ask("a"), ask("b"))
	equal(t, "the draft", d.kept["a"].Text, "mine")
	equal(t, "tabs acknowledged", len(d.kept), 2)
	equal(t, "the tab in front", d.drawing, "a")
	d.tap(tabs.Enter)
	d.wantOutcome("a", "User answered: mine")
}

func TestALateAnswerClosesItsTab(t *testing.T) {
	d := ready(t, ask("a"))
	d.broken = ring.ErrLate
	d.tap(tabs.Enter)
	d.wantOpen()
}

func TestDraftsAreKeptAndRestored(t *testing.T) {
	r := withNote(ask("a", "x", "y", "x"))
	d := ready(t, r)
	d.write("23")
	d.wait(tabs.TypingGap)
	d.write("so")

	next := newDesk(t)
	next.Apply(ring.Change{ID: "a", Request: r, Draft: d.kept["a"]}, next.now)
	next.Tick(next.now.Add(time.Minute))
	equal(t, "tabs acknowledged before the first frame", len(next.kept), 0)
	next.Shown(next.now)
	next.wait(time.Second)
	next.write(" 1")
	next.tap(tabs.Enter)
	next.wantOutcome("a", "User answered: Selected: y, x | Note: so 1")
}

func TestATabIsAcknowledgedWhileNoFramesCome(t *testing.T) {
	d := ready(t, ask("a"))
	d.Apply(ring.Change{ID: "b", Request: ask("b")}, d.now)
	d.Tick(d.Tick(d.now))
	equal(t, "tabs acknowledged", len(d.kept), 2)
}

func TestAnAnswerThatCannotBeWrittenStays(t *testing.T) {
	d := ready(t, ask("a"))
	d.write("keep")
	d.broken = errors.New("no space left on device")
	d.tap(tabs.Enter)
	d.wait(time.Minute)
	equal(t, "tries", d.tries, 1)
	equal(t, "the cause is shown", strings.Contains(d.Active().Problem, "no space left"), true)
	d.broken = nil
	d.tap(tabs.Enter)
	d.wantOutcome("a", "User answered: keep")
}

func TestAReplyPastTheLimitIsRefusedWhole(t *testing.T) {
	d := ready(t, ask("a"))
	longest := strings.Repeat("é", ring.MaxReply)
	d.Write(longest, d.now)
	if d.Fits(ring.MaxReply+1, d.now) {
		t.Error("a text past the limit fits")
	}
	equal(t, "the limit is shown", strings.Contains(d.Active().Problem, "100000"), true)
	d.tap(tabs.Enter)
	d.wantOpen("*a") // the user may not have seen that text is missing
	d.wait(time.Second)
	d.tap(tabs.Enter)
	equal(t, "the longest reply went whole", d.outcomes["a"].Text == longest, true)
}

func TestWakesOnlyWhenALabelChanges(t *testing.T) {
	d := ready(t, ask("a"), ask("behind"))
	d.Apply(ring.Change{Kind: ring.Changed, ID: "behind", State: ring.State{Countdown: ring.Countdown{Left: time.Hour, RunsFrom: d.now}}}, d.now)
	equal(t, "wakes in ten minutes", d.wait(10*time.Minute), 10)
	age, _ := ring.Age(d.Active().Created, d.now)
	equal(t, "age", age, "10 min ago")
	d.Cycle(1, d.now)
	equal(t, "wakes in ten seconds of a countdown", d.wait(10*time.Second), 10)
}

func TestARefusedPasteHoldsTheAnswerBackUnlessThereWasTimeToReadWhy(t *testing.T) {
	for pause, isHeldBack := range map[time.Duration]bool{0: true, 2 * time.Second: false} {
		d := newDesk(t)
		d.arrive(ask("a"))
		d.wait(time.Second)
		d.RefusePaste(errors.New("it is a video"), d.now)
		d.wait(pause)
		d.write("as in the picture above")
		equal(t, "the notice stays", d.Active().Problem != "", isHeldBack)
		d.tap(tabs.Enter)
		equal(t, "the tab stays", d.Len() == 1, isHeldBack)
	}
}
