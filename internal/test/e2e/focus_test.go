//go:build linux && desktop

package e2e

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestTypingElsewhereKeepsEveryKey(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	sent := editor.keys()
	burst := func() {
		keys := strings.Fields("1 Return a Escape 2 space Return b 3 Escape")
		d.Key(append([]string{"--delay", "10"}, keys...)...)
		sent += len(keys)
	}
	client := d.Client()
	burst()
	call := client.Ring(desk.Args{"title": "Deploy?", "message": "Pick one.", "options": []string{"Yes", "No", "Later"}})
	d.Await("a tab", func() bool {
		burst()
		return len(d.Files("tabs")) == 1
	})
	for enough := sent + 200; sent < enough; {
		burst()
	}
	d.Await("the editor to get every key", func() bool { return editor.keys() == sent })
	if call.IsDone() {
		t.Fatalf("the typing ended the ring: %s", call.Reply().Line)
	}
}

// Waiting at a password prompt looks the same as being away.
func TestAPasswordTypedAfterAPauseGoesToItsTerminal(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	terminal := openNeighbour(d)
	time.Sleep(6 * time.Second)
	call := d.Client().Ring(titled("a"))
	d.AwaitTabs(1)
	d.PassGuard()
	before := terminal.keys()
	d.Type("hunter2\n")
	d.Await("the terminal to get every key", func() bool { return terminal.keys() == before+len("hunter2\n") })

	d.Answer("later")
	call.Expect("User answered: later")
	if history := d.Run("ring-mcp", "history"); !strings.Contains(history, "later") || strings.Contains(history, "hunter") {
		t.Errorf("the history is:\n%s", history)
	}
}

func TestAWindowThatHeldBackWaitsToBeSwitchedTo(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	call := ringWhileTyping(d)
	d.Client().Ring(titled("Another"))
	d.AwaitTabs(2)
	d.PassGuard()
	expectFocusOn(d, editor.id)

	movePointer(d, image.Pt(30, 60))
	d.Run("xdotool", "keydown", "alt", "key", "Tab", "sleep", "0.3", "keyup", "alt")
	answerAsItIs(d, "y")
	call.Expect("User answered: y")
}

func TestOneClickDismissesInAWindowThatHeldBack(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	openNeighbour(d)
	call := ringWhileTyping(d)
	d.PassGuard()
	clickAt(d, dismissButton)
	call.Expect(dismissedResult)
}

func TestAMinimisedWindowCountsDownAndReturnsForANewRing(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	ringWhileTyping(d)
	window := d.Window()
	minimise := func() {
		d.Run("xdotool", "windowminimize", window)
		d.Await("the window to go", func() bool { return len(d.Windows()) == 0 })
	}
	minimise()
	call := d.Client().Ring(desk.Args{"title": "Quick", "message": "It will not wait.", "timeoutMs": 3000})
	d.Window()
	d.PassGuard()
	expectFocusOn(d, editor.id)
	minimise()
	call.Expect("Notification auto-dismissed after 3000ms with no response.")
}
