package tabs_test

import (
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

func TestNothingClosesATabTooSoon(t *testing.T) {
	causes := map[string]func(*testing.T) *desk{
		"the window appears": func(t *testing.T) *desk {
			d := newDesk(t)
			d.Apply(ring.Change{ID: "b", Request: ask("b")}, d.now)
			d.wait(time.Minute) // a slow display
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
		"Enter":   func(d *desk) { d.tap(tabs.Enter) },
		"Escape":  func(d *desk) { d.tap(tabs.Escape) },
		"Answer":  func(d *desk) { d.Answer(d.now) },
		"Dismiss": func(d *desk) { d.Dismiss(d.now) },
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

func TestGainingTheFocusHoldsBackKeysButNotTheClickThatBroughtIt(t *testing.T) {
	d := ready(t, ask("a"))
	d.Focused(d.now)
	d.wait(tabs.GuardTime - time.Millisecond)
	d.tap(tabs.Enter)
	d.tap(tabs.Escape)
	d.wantOpen("*a")
	d.Dismiss(d.now)
	d.wantOpen()
}

func TestTheStripComingOrGoingHoldsBackClicksButNotKeys(t *testing.T) {
	for name, start := range map[string]func(*testing.T) *desk{
		"comes": func(t *testing.T) *desk {
			d := ready(t, ask("a", "x", "y"))
			d.arrive(ask("b"))
			return d
		},
		"goes": func(t *testing.T) *desk {
			d := ready(t, ask("a", "x", "y"), ask("b"))
			d.withdraw("b")
			return d
		},
	} {
		t.Run(name, func(t *testing.T) {
			d := start(t)
			d.Click(0, d.now) // the rows have just moved by nearly one
			d.Dismiss(d.now)
			d.write("2")
			d.tap(tabs.Enter)
			d.wantOutcome("a", "User answered: Selected: y")
		})
	}
}

func TestAHeldKeyClosesOneTab(t *testing.T) {
	for _, k := range []tabs.Key{tabs.Enter, tabs.Escape} {
		for _, releases := range []bool{false, true} { // X11 sends a release before each repeat
			d := ready(t, ask("a"), ask("b"))
			d.Press(k, d.now)
			d.Shown(d.now)
			d.wait(time.Second) // the longest delay before a key repeats
			for range 100 {
				if releases {
					d.Release(k, d.now)
				}
				d.Press(k, d.now)
				d.wait(40 * time.Millisecond)
			}
			d.Release(k, d.now)
			d.wantOpen("*b")
			d.wait(tabs.GuardTime)
			d.tap(k)
			d.wantOpen()
		}
	}
}

func TestABurstOfKeysOutlastsTheGuardWithoutAnswering(t *testing.T) {
	d := newDesk(t)
	d.arrive(ask("a", "x"))
	d.Focused(d.now)
	for range 20 {
		d.write("ls 1")
		d.tap(tabs.Enter)
		d.tap(tabs.Escape)
	}
	d.wantOpen("*a")
}

func TestTypingRightAfterSwitchingToTheWindowCounts(t *testing.T) {
	d := ready(t, ask("a"))
	d.Focused(d.now)
	d.write("go ahead")
	d.tap(tabs.Enter)
	d.wantOutcome("a", "User answered: go ahead")
}

func TestTypingThatRunsOnNeverLandsInTheNextTab(t *testing.T) {
	d := ready(t, ask("a"), withNote(ask("b", "x")))
	d.write("I think")
	d.withdraw("a")
	d.wait(time.Second) // a pause for thought
	d.write("1 is the better of the two")
	d.tap(tabs.Enter)
	equal(t, "says that keys are ignored", d.IgnoringKeys(d.now), true)
	d.wait(2 * time.Second)
	equal(t, "says that keys are ignored", d.IgnoringKeys(d.now), false)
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

func TestAClickAimedAtAClosedTabSelectsNothing(t *testing.T) {
	d := ready(t, ask("a", "x"), ask("b", "y"))
	d.withdraw("a")
	d.Click(0, d.now)
	equal(t, "selected", d.Active().IsSelected(0), false)
}

func TestAPermissionTabIsPassedOver(t *testing.T) {
	d := ready(t, ask("a"), permission("p"), ask("b"))
	d.tap(tabs.Escape)
	d.wantOpen("p", "*b")
}

func TestAPermissionTabLeftAloneTakesNoKeys(t *testing.T) {
	for name, turnTo := range map[string]func(*desk){
		"Tab":           func(d *desk) { d.Cycle(1, d.now) },
		"click":         func(d *desk) { d.Click(-1, d.now) },
		"shortcut":      func(d *desk) { d.Summoned(d.now) },
		"window switch": func(d *desk) { d.Focused(d.now) },
	} {
		t.Run(name, func(t *testing.T) {
			d := ready(t, ask("a"), permission("p"))
			d.tap(tabs.Enter)
			d.Cycle(1, d.now) // too soon to count
			d.wait(time.Hour)
			d.write("1 ")
			d.tap(tabs.Enter)
			d.tap(tabs.Escape)
			d.wantOpen("*p")
			equal(t, "the draft is empty", d.Active().Draft().IsEmpty(), true)

			turnTo(d)
			d.wait(time.Second)
			d.write("2")
			d.tap(tabs.Enter)
			d.wantOutcome("p", "User answered: Selected: Deny")
		})
	}
}

func TestAPermissionTabNeedsADeliberateChoice(t *testing.T) {
	d := newDesk(t)
	d.Apply(ring.Change{ID: "p", Request: permission("p"), Draft: ring.Draft{Selected: []string{"Allow"}}}, d.now)
	equal(t, "wants the focus", d.WantsFocus(), false)
	d.Shown(d.now)
	d.Focused(d.now) // as on Wayland, where it comes unasked
	d.wait(time.Second)
	equal(t, "locked", d.Locked(), true)

	d.Cycle(1, d.now)
	d.write(" ")
	d.tap(tabs.Enter)
	d.Answer(d.now)
	d.wantOpen("*p")
	equal(t, "the reminder", d.Active().Reminder, "Pick an option first.")
}

func TestTheShortcutReadiesATabButTypesAndSendsNothing(t *testing.T) {
	d := newDesk(t)
	d.arrive(permission("p"))
	d.Summoned(d.now)
	d.Focused(d.now)
	equal(t, "locked", d.Locked(), false)
	d.tap(tabs.Escape)
	for range 30 { // its letter is held
		d.typeKey("r")
		d.wait(40 * time.Millisecond)
	}
	d.wait(100 * time.Millisecond)
	d.write("rather not")
	d.tap(tabs.Enter)
	d.wantOutcome("p", "User answered: rather not")
}

func TestANoticeOfAPromptClosesWithEnter(t *testing.T) {
	notice := ask("n", ring.OK)
	notice.Permission = true
	d := ready(t, notice)
	d.tap(tabs.Enter)
	d.wantOpen("*n")
	equal(t, "the button", d.Active().Action(), "Close")

	d.Cycle(1, d.now)
	d.tap(tabs.Enter)
	d.wantOutcome("n", "User answered: (empty response)")
}
