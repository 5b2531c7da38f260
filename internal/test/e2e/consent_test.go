//go:build linux && desktop

package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const removalPrompt = `{"title": "Run it?", "message": "rm -rf build", "options": ["Allow", "Deny"], "allowText": true, "permission": true}`

// keyRepeatTime is well past the 660 ms after which a held key repeats.
const keyRepeatTime = 1200 * time.Millisecond

func underEachManager(t *testing.T, test func(*testing.T, *desk.Desk)) {
	t.Parallel()
	for name, start := range map[string]func(*desk.Desk){
		"Openbox": func(d *desk.Desk) { d.StartWindowManager() }, "Metacity": (*desk.Desk).StartMetacity, "i3": (*desk.Desk).StartI3,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := desk.Headless(t)
			d.StartDisplay("-screen", "0", "1366x768x24")
			start(d)
			movePointer(d, image.Pt(30, 60))
			test(t, d)
		})
	}
}

// openTerminal is a window in front that ends at the first Enter.
func openTerminal(d *desk.Desk) string {
	d.T.Helper()
	d.Start(d.Command("xterm", "-title", "front", "-geometry", "30x5+20+400", "-e", "sh", "-c", "read line"))
	id := d.Run("xdotool", "search", "--sync", "--limit", "1", "--onlyvisible", "--name", "^front$")
	d.Run("xdotool", "windowactivate", id)
	awaitFocusOn(d, id)
	return id
}

// responseByHand waits for the outcome of dropRequest.
func responseByHand(d *desk.Desk) (response string) {
	d.T.Helper()
	d.Await("the response", func() bool {
		data, err := os.ReadFile(filepath.Join(d.Spool, "responses", "by-hand.json"))
		response = string(data)
		return err == nil
	})
	return response
}

// expectUntouched proves that no earlier key counted, since a note would keep the chord from allowing.
func expectUntouched(t *testing.T, d *desk.Desk) {
	t.Helper()
	d.AwaitReady(1)
	d.Key("ctrl+Return")
	mustContain(t, responseByHand(d), `"result":"User answered: Selected: Allow"`)
}

func typeForAShell(d *desk.Desk) {
	d.PassGuard()
	d.Type("git status")
	d.Key("Return", "1", "Return", "alt+a", "alt+d", "Escape")
}

func TestKeysThatFallToTheWindowDoNothing(t *testing.T) {
	underEachManager(t, func(t *testing.T, d *desk.Desk) {
		terminal := openTerminal(d)
		dropRequest(d, removalPrompt)
		d.AwaitReady(1) // an earlier visit must not last
		d.Run("xdotool", "windowactivate", terminal)
		awaitFocusOn(d, terminal)
		d.PassGuard()
		d.Key("Return")
		awaitFocusOn(d, d.Window())
		typeForAShell(d)
		expectUntouched(t, d)
	})
}

func TestTheKeyboardIsPassedOnWhenTheWindowInFrontGoes(t *testing.T) {
	underEachManager(t, func(t *testing.T, d *desk.Desk) {
		behind := openNeighbour(d)
		dropRequest(d, removalPrompt)
		d.AwaitReady(1) // so that it is the window used last
		openTerminal(d)
		d.PassGuard()
		d.Key("Return")
		d.PassGuard()
		awaitFocusOn(d, behind.id)
		d.Type("ls")
		d.Await("the keys to reach the window behind", func() bool { return behind.keys() == 3 })
		expectUntouched(t, d)
	})
}

func TestGoingToAnotherWorkspaceEndsTheTurningToTheWindow(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	d.StartDisplay("-screen", "0", "1366x768x24")
	d.StartMetacity()
	dropRequest(d, removalPrompt)
	d.AwaitReady(1)
	d.Run("wmctrl", "-s", "1")
	typeForAShell(d)
	expectUntouched(t, d)
}

func TestThePointerCrossingTheWindowIsNoTurningToIt(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	d.StartDisplay("-screen", "0", "1366x768x24")
	d.StartI3()
	movePointer(d, image.Pt(30, 60))
	openNeighbour(d)
	dropRequest(d, removalPrompt)
	d.AwaitTabs(1)
	at := titleBarOf(d, d.Window())
	d.Run("xdotool", "key", "super+F1", "mousemove", fmt.Sprint(at.X), fmt.Sprint(at.Y)) // just after one of the manager's keys
	awaitFocusOn(d, d.Window())
	typeForAShell(d)
	expectUntouched(t, d)
}

func TestAKeyThatWasAlreadyDownDoesNothing(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	openTerminal(d)
	call := d.Client().Ring(titled("a"))
	d.AwaitTabs(1)
	d.Run("xdotool", "keydown", "Return") // the terminal ends on it
	awaitFocusOn(d, d.Window())
	d.AwaitReady(1)
	time.Sleep(keyRepeatTime)
	d.Run("xdotool", "keyup", "Return")
	d.Type("mine")
	d.Key("Return")
	call.Expect("User answered: mine")
}

func TestTheShortcutsOwnLetterTypesNothing(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	openNeighbour(d)
	call := ringWhileTyping(d)
	d.PassGuard()
	d.Run("xdotool", "keydown", "ctrl+alt+r", "keyup", "ctrl+alt", "sleep", "1", "keyup", "r")
	answerAsItIs(d, "right")
	call.Expect("User answered: right")
}

func TestAChordCountsAtOnceAfterTheShortcut(t *testing.T) {
	underEachManager(t, func(t *testing.T, d *desk.Desk) {
		openNeighbour(d)
		dropRequest(d, removalPrompt)
		d.AwaitTabs(1)
		d.PassGuard()
		summon(d, shortcut)
		d.Key("ctrl+Return")
		mustContain(t, responseByHand(d), "Selected: Allow")
	})
}

func TestAHeldKeyThatClosedTheLastTabStaysOutOfTheWindowBehind(t *testing.T) {
	underEachManager(t, func(t *testing.T, d *desk.Desk) {
		behind := openNeighbour(d)
		dropRequest(d, removalPrompt)
		d.AwaitReady(1)
		d.Run("xdotool", "keydown", "ctrl+Return")
		responseByHand(d)
		awaitFocusOn(d, behind.id)
		d.Run("xdotool", "keyup", "ctrl")
		time.Sleep(keyRepeatTime)
		d.Run("xdotool", "keyup", "Return", "key", "Return") // and doubled
		d.Run("xdotool", "key", "--delay", "100", "l", "s", "Return")
		d.Await("the keys that are meant for it", func() bool { return strings.HasSuffix(behind.pressed(), "l s Return") })
		if got := behind.pressed(); got != "Shift_L l s Return" {
			t.Errorf("the window behind got %q", got)
		}
	})
}

func TestAllowTakesASecondClickIfItCameUnderThePointer(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	openNeighbour(d)
	for _, liesThere := range []bool{false, true} {
		dropRequest(d, removalPrompt)
		d.AwaitTabs(1)
		d.PassGuard()
		if !liesThere {
			movePointer(d, titleBarOf(d, d.Window()))
			movePointer(d, frameOf(d, d.Window()).Max.Sub(image.Pt(80, 35)))
		}
		d.Run("xdotool", "click", "1")
		if liesThere {
			d.PassGuard()
			d.AwaitTabs(1)
			d.Run("xdotool", "click", "1")
		}
		mustContain(t, responseByHand(d), "Selected: Allow")
		d.AwaitNoDaemon()
		desk.Must(t, os.Remove(filepath.Join(d.Spool, "responses", "by-hand.json")))
	}
}
