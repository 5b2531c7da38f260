package tabs_test

import (
	"errors"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

const allowed = "User answered: Selected: Allow"

func TestNothingClosesATabTooSoon(t *testing.T) {
	causes := map[string]func(*testing.T) *desk{
		"the window appears": func(t *testing.T) *desk {
			d := newDesk(t)
			d.Apply(ring.Change{ID: "b", Request: ask("b")}, d.now)
			d.wait(time.Minute) // a slow display
			d.Shown(d.now)
			return d
		},
		"the window comes back": func(t *testing.T) *desk {
			d := ready(t, ask("b"))
			d.Reappeared()
			d.Shown(d.now)
			return d
		},
		"a tab times out or is withdrawn": func(t *testing.T) *desk {
			d := ready(t, ask("a"), ask("b"))
			d.withdraw("a")
			return d
		},
		"a tab is answered": func(t *testing.T) *desk {
			d := ready(t, ask("a"), ask("b"))
			d.tap(tabs.Enter)
			return d
		},
	}
	actions := map[string]func(*desk){
		"Enter":  func(d *desk) { d.tap(tabs.Enter) },
		"Escape": func(d *desk) { d.tap(tabs.Escape) },
		"click":  func(d *desk) { d.click(func() { d.Answer(d.now) }) },
	}
	for cause, start := range causes {
		for action, act := range actions {
			t.Run(cause+"/"+action, func(t *testing.T) {
				d := start(t)
				d.wait(tabs.GuardTime - time.Millisecond)
				act(d)
				d.wantOpen("*b")
				d.wait(tabs.GuardTime)
				act(d)
				d.wantOpen()
			})
		}
	}
}

func TestKeysCountOnlyWhileThePersonHasTurnedToTheWindow(t *testing.T) {
	d := ready(t, ask("a"))
	d.SetFocus(false, d.now)
	d.SetFocus(true, d.now) // at once, as when the window in front closes
	d.wait(time.Minute)
	d.write("git status")
	d.tap(tabs.Enter)
	d.tap(tabs.Escape)
	d.wantOpen("*a")
	equal(t, "the focus", d.Focus(), tabs.Unasked)

	d.Turn(d.now)
	d.typeKey("y")
	d.tap(tabs.Enter)
	d.wantOutcome("a", "User answered: y")
}

func TestAskingForTheKeyboardDoesNotLastIfItNeverComes(t *testing.T) {
	d := ready(t, ask("a"))
	d.SetFocus(false, d.now)
	d.Turn(d.now)
	d.wait(time.Minute)
	d.SetFocus(true, d.now)
	equal(t, "the focus", d.Focus(), tabs.Unasked)
}

func TestAskingOutlastsAWindowThatIsSlowToOpen(t *testing.T) {
	d := newDesk(t)
	d.SetFocus(false, d.now)
	d.Turn(d.now)
	d.wait(time.Minute)
	d.arrive(ask("a"))
	d.SetFocus(true, d.now)
	equal(t, "the focus", d.Focus(), tabs.Here)
}

func TestAfterTheShortcutAChordCountsAtOnce(t *testing.T) {
	d := ready(t, permission("p"))
	d.SetFocus(false, d.now)
	d.Turn(d.now)
	d.SetFocus(true, d.now)
	d.tap(tabs.CtrlEnter)
	d.wantOutcome("p", allowed)
}

func TestAHeldKeyClosesOneTab(t *testing.T) {
	for _, k := range []tabs.Key{tabs.Enter, tabs.Escape} {
		d := ready(t, ask("a"), ask("b"))
		d.tap(k)
		d.wait(time.Minute)
		equal(t, "a repeat counts", d.Admits(tabs.Input{Act: tabs.Decides, Repeats: true}, d.now), false)
		d.tap(k)
		d.wantOpen()
	}
}

func TestALetterRepeatsOnlyWhereItWentDown(t *testing.T) {
	repeat := tabs.Input{Act: tabs.Edits, Repeats: true}
	d := ready(t, ask("a"), ask("b"))
	d.typeKey("x")
	equal(t, "it repeats in its tab", d.Admits(repeat, d.now), true)
	d.withdraw("a")
	d.wait(time.Minute)
	equal(t, "it repeats in the next", d.Admits(repeat, d.now), false)
}

func TestTypingThatRunsOnNeverLandsInTheNextTab(t *testing.T) {
	d := ready(t, ask("a"), withNote(ask("b", "x")))
	d.write("I think")
	d.withdraw("a")
	d.wait(time.Second) // a pause for thought
	d.write("1 is the better of the two")
	d.tap(tabs.Enter)
	equal(t, "the refusal", d.Refusal(d.now), "Keys are ignored until you pause")
	d.wait(2 * time.Second)
	equal(t, "the refusal", d.Refusal(d.now), "")
	d.write("mine")
	d.tap(tabs.Enter)
	d.wantOutcome("b", "User answered: mine")
}

func TestALineAfterEnterNeverLandsInTheNextTab(t *testing.T) {
	d := ready(t, ask("a"), ask("b"), ask("c"))
	d.write("first line")
	d.tap(tabs.Enter)
	d.write("and a second line")
	equal(t, "the next tab's text", d.Active().Text, "")
	d.Cycle(1, d.now) // picking a tab shows that the user has seen the change
	d.write("for c")
	d.tap(tabs.Enter)
	d.wantOutcome("c", "User answered: for c")
}

func TestAPromptTakesNoChordThatWasMeantForTheLastOne(t *testing.T) {
	d := ready(t, permission("a"), permission("b"), permission("c"))
	d.tap(tabs.CtrlEnter)
	for range 10 { // a finger that bounces
		d.wait(300 * time.Millisecond)
		d.tap(tabs.CtrlEnter)
	}
	d.wantOpen("*b", "c")

	d.wait(time.Minute)
	d.withdraw("b") // answered in its terminal, as the person reaches for the keys
	d.wait(time.Second)
	d.Turn(d.now)
	d.tap(tabs.CtrlEnter)
	d.wantOpen("*c")
	equal(t, "the refusal", d.Refusal(d.now), "That key came too soon")
	d.wait(time.Second)
	d.tap(tabs.CtrlEnter)
	d.wantOutcome("c", allowed)
}

func TestAPromptThatWasTabbedToMustBeSeenFirst(t *testing.T) {
	d := ready(t, ask("a"), permission("p"))
	d.Cycle(1, d.now)
	d.tap(tabs.CtrlEnter)
	d.wait(tabs.GuardTime - time.Millisecond)
	d.tap(tabs.CtrlEnter)
	d.wantOpen("a", "*p")
	d.wait(time.Millisecond)
	d.tap(tabs.CtrlEnter)
	d.wantOutcome("p", allowed)
}

func TestKeysAfterGoingToTheTerminalAreNotTheTabs(t *testing.T) {
	for _, arrives := range []bool{true, false} {
		d := ready(t, ask("a"))
		d.StartGoTo()
		d.write("git ")
		d.EndGoTo(arrives, errors.New("it is odd"), d.now)
		d.write("push")
		d.tap(tabs.Enter)
		d.wantOpen("*a")
		equal(t, "the text", d.Active().Text, "")
		equal(t, "keys count again", d.Focus() == tabs.Here, !arrives)
	}
}
