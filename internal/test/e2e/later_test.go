//go:build linux && desktop

package e2e

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func awaitPutAway(d *desk.Desk) {
	d.T.Helper()
	d.Await("the window's process to exit", func() bool { return len(d.WindowProcesses()) == 0 })
}

func TestLaterKeepsRingsAndDraftsAndFreesTheShortcut(t *testing.T) {
	t.Parallel()
	for way, putAway := range map[string]func(*desk.Desk){
		"key":  func(d *desk.Desk) { d.Key("ctrl+l") },
		"menu": func(d *desk.Desk) { d.Key("ctrl+shift+l", "End", "Return") },
		"mouse": func(d *desk.Desk) {
			clickAt(d, laterButton)
			d.PassGuard()
			clickAt(d, laterButton.Add(image.Pt(0, 36)))
		},
		"command": func(d *desk.Desk) { awaitKeptDraft(d, "half"); d.Run("ring-mcp", "snooze") },
	} {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			editor := openNeighbour(d)
			call := ringWhileTyping(d)
			summon(d, shortcut)
			d.AwaitReady(1)
			d.Type("half")
			putAway(d)
			awaitPutAway(d)
			awaitFocusOn(d, editor.id)
			expectShortcutToReach(d, editor)

			d.Run("ring-mcp", "show")
			d.Answer(" and the rest")
			call.Expect("User answered: half and the rest")
			d.AwaitNoDaemon()
		})
	}
}

func TestASnoozeStartsNoWindowAndHoldsUpNoCall(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	withUI(d, []byte("#!/bin/sh\ntouch "+d.Root+"/started\n"))
	mustContain(t, d.Run("ring-mcp", "snooze", "1h"), "put away for 1 h")
	if left := d.Processes("ring-mcp"); len(left) > 0 {
		t.Errorf("with no ring, these processes run: %v", left)
	}
	desk.Must(t, os.RemoveAll(d.Spool))

	client := d.Client()
	timed := client.Ring(titled("Timed", "timeoutMs", 1000))
	d.AwaitTabs(1)
	ringID(t, client.Ring(titled("Left", "wait", false)).Text())
	d.Run("ring-mcp", "ask", "--no-wait", "--message", "From a script")
	d.AwaitTabs(3)
	terminal := watch(d)
	terminal.Expect("Ring: Timed", "paused at 0:01", "leaves it open")
	terminal.Type("from the terminal\r")
	timed.Expect("User answered: from the terminal")
	if _, err := os.Stat(d.Root + "/started"); err == nil || strings.Contains(terminal.Out.String(), "\a") {
		t.Errorf("a window was started (%v), or the terminal rang: %q", err, terminal.Out.String())
	}
}

func TestRingsReturnWhenTheTimeIsUp(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	call := openTabs(d, titled("a"))[0]
	first := d.WindowProcesses()
	d.Run("ring-mcp", "snooze", "2s")
	d.Await("the first window to exit", func() bool { return !slices.Contains(d.WindowProcesses(), first[0]) })
	d.Answer("back")
	call.Expect("User answered: back")
}

func TestASnoozeOutlastsTheDaemonAndTheSpoolWithNoAskerLeft(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("ring-mcp", "snooze")
	id := d.Run("ring-mcp", "ask", "--no-wait", "--message", "Done")
	desk.Must(t, syscall.Kill(d.Daemons()[0], syscall.SIGKILL))
	d.AwaitNoDaemon()
	listed(d, 1)
	if len(d.WindowProcesses()) > 0 {
		t.Error("the new daemon has forgotten the snooze")
	}
	desk.Must(t, os.Rename(d.Spool, d.Spool+".gone"))
	d.AwaitTabs(1)
	if len(d.WindowProcesses()) > 0 {
		t.Error("the snooze went with the spool")
	}
	d.Run("ring-mcp", "snooze", "off")
	d.Answer("seen")
	mustContain(t, d.Run("ring-mcp", "ask", "--collect", id), "seen")
	d.Await("every process to exit", func() bool { return len(d.Processes("ring-mcp")) == 0 })
}

func TestFarRingsObeyTheDesktopsSnooze(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	mustFail(far.Desk, "run `ring-mcp snooze` there", "snooze")
	d.Run("ring-mcp", "snooze")
	call := far.Client().Ring(titled("T"))
	far.AwaitTabs(1)
	if len(d.WindowProcesses()) > 0 {
		t.Error("a far ring opened a window")
	}
	d.Run("ring-mcp", "show")
	d.Answer("later")
	call.Expect("User answered: later")
}

func TestAHookWaitsThroughASnoozeUnlessTheTerminalGoesOn(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	c.Setenv("RING_LONG_TURN_MS=0")
	c.Run("ring-mcp", "snooze")
	c.send("prompt")
	hook := c.Start(c.hook("stop"))
	c.AwaitTabs(1)
	c.send("prompt")
	c.expect(hook, "")
	c.AwaitNoDaemon()

	hook = c.neglect("questions")
	c.AwaitTabs(2)
	c.Run("ring-mcp", "show")
	c.AwaitReady(2)
	c.Key("Escape")
	c.expect(hook, "")
}

func TestMuteSilencesARunOfPrompts(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	speakers := recordSpeakers(d)
	first := openTabs(d, titled("first"))[0]
	speakers.next(0, "the bell", loud)
	d.Key("ctrl+m", "Escape")
	first.Reply()
	d.AwaitNoDaemon()

	from := speakers.next(speakers.seconds(), "silence", quiet)
	openTabs(d, titled("second"))
	for end := speakers.seconds() + 2; from < end; from++ {
		if peak := speakers.peak(from); !quiet(peak) {
			t.Fatalf("the next window rang at %.2f", peak)
		}
	}
	d.Run("ring-mcp", "mute", "off")
	speakers.next(from, "the bell to come back", loud)
}

func TestTheWindowReopensAsItWasLeftOnThatMonitor(t *testing.T) {
	t.Parallel()
	for manager, start := range map[string]func(*desk.Desk){
		"Openbox": func(d *desk.Desk) { d.StartWindowManager() }, "i3": (*desk.Desk).StartI3,
	} {
		t.Run(manager, func(t *testing.T) {
			t.Parallel()
			d := desk.Headless(t)
			d.StartDisplay("-screen", "0", "1366x768x24")
			start(d)
			reopen := func() image.Rectangle {
				d.PassGuard()
				d.Key("Escape")
				d.AwaitNoDaemon()
				openTabs(d, titled("a"))
				return frameOf(d, d.Window())
			}
			openTabs(d, titled("a"))
			usual := reopen()
			if places, _ := filepath.Glob(d.Home + "/.cache/ring-mcp/state/*1366*"); len(places) > 0 {
				t.Error("a window that nobody moved was remembered")
			}

			by := image.Pt(-200, 100)
			d.Await("the window to move", func() bool {
				dragBy(d, frameOf(d, d.Window()).Min.Add(image.Pt(150, 20)), by)
				return frameOf(d, d.Window()) != usual
			})
			dragBy(d, frameOf(d, d.Window()).Max.Sub(image.Pt(8, 8)), image.Pt(100, 150))
			d.Await("the new size", func() bool { return frameOf(d, d.Window()).Size() == usual.Size().Add(image.Pt(100, 150)) })
			left := frameOf(d, d.Window())
			for range 2 {
				if got := reopen(); got != left {
					t.Fatalf("it was left at %v, and reopened at %v", left, got)
				}
			}
		})
	}
}

func TestEachMonitorHasItsOwnPlace(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	d.StartDisplay("-screen", "0", "2732x768x24")
	d.Run("xrandr", "--setmonitor", "*left", "1366/340x768/190+0+0", "screen")
	d.Run("xrandr", "--setmonitor", "right", "1366/340x768/190+1366+0", "none")
	d.StartWindowManager()
	left, right := image.Pt(10, 10), image.Pt(2700, 10)
	openAt := func(pointer image.Point, then func()) (corner image.Point) {
		movePointer(d, pointer)
		call := openTabs(d, titled("a"))[0]
		corner = frameOf(d, d.Window()).Min
		then()
		call.Cancel()
		d.AwaitNoDaemon()
		return corner
	}
	dragged := image.Pt(1500, 400)
	usual := openAt(left, func() {
		d.Run("xdotool", "windowmove", d.Window(), "1500", "400")
		d.Await("the move", func() bool { return frameOf(d, d.Window()).Min == dragged })
	})
	if onLeft, onRight := openAt(left, func() {}), openAt(right, func() {}); onLeft != usual || onRight != dragged {
		t.Errorf("it opens at %v and %v, want %v and %v", onLeft, onRight, usual, dragged)
	}
}

func dragBy(d *desk.Desk, from, by image.Point) {
	movePointer(d, from)
	d.Run("xdotool", "mousedown", "1")
	for step := range 4 {
		movePointer(d, from.Add(by.Mul(step+1).Div(4)))
	}
	d.Run("xdotool", "mouseup", "1")
}
