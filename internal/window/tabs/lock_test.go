package tabs_test

import (
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// uninvited opens a window that is given the keyboard without asking.
func uninvited(t *testing.T) *desk {
	d := newDesk(t)
	d.MayTakeKeyboard()
	d.arrive(ask("a"))
	d.Focused(d.now)
	return d
}

// passedOver leaves a permission request in front, as the tab before it is answered.
func passedOver(t *testing.T) *desk {
	d := ready(t, ask("first"), permission("a"))
	d.tap(tabs.Enter)
	return d
}

var lockedDesks = map[string]func(*testing.T) *desk{"uninvited": uninvited, "passed over": passedOver}

func TestALockedTabTakesNoCommandMeantForAShell(t *testing.T) {
	for name, start := range lockedDesks {
		t.Run(name, func(t *testing.T) {
			for _, pause := range []time.Duration{0, tabs.GuardTime, time.Minute} {
				d := start(t)
				d.wait(pause)
				d.write("cat log")
				d.wait(pause)
				d.Cycle(1, d.now) // to complete the word
				d.wait(pause)
				d.write("1")
				d.wait(time.Minute)
				d.tap(tabs.Enter)
				d.wait(time.Minute)
				d.tap(tabs.Escape)
				d.wantOpen("*a")
				equal(t, "the draft is empty", d.Active().Draft().IsEmpty(), true)
				d.Model.Touch()
				equal(t, "times that the bell was paused", d.touches, 0)
			}
		})
	}
}

func TestALockedTabTakesKeysOnceThePersonTurnsToIt(t *testing.T) {
	for name, start := range lockedDesks {
		t.Run(name, func(t *testing.T) {
			for _, turn := range []func(*desk){
				func(d *desk) { d.Click(tabs.Elsewhere, d.now) },
				func(d *desk) { d.Summoned(d.now) },
			} {
				d := start(t)
				d.arrive(permission("b"))
				d.write("ls -l")
				turn(d)
				d.write("not now")
				d.tap(tabs.Enter)
				d.wantOutcome("a", "User answered: not now")
				equal(t, "the next tab needs the shortcut", d.NeedsShortcut(), false)
			}
		})
	}
}

func TestAnUninvitedWindowStaysLockedWhenTheFocusFallsBackToIt(t *testing.T) {
	d := uninvited(t)
	d.wait(time.Minute)
	d.Focused(d.now) // another window has closed
	d.write("git push")
	d.tap(tabs.Enter)
	d.wantOpen("*a")
}

func TestSwitchingToAPromptUnlocksItAfterStrayWords(t *testing.T) {
	d := passedOver(t)
	d.write("git push")
	d.Focused(d.now)
	equal(t, "locked", d.Locked() || d.NeedsShortcut(), false)
}
