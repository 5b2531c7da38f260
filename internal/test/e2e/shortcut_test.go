//go:build linux && desktop

package e2e

import (
	"slices"
	"strings"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// Keys are pressed by their codes, which no layout changes: Ctrl, Alt, and the
// keys that have the R on a US and on a Dvorak keyboard.
const (
	shortcut       = "37+64+27"
	dvorakShortcut = "37+64+32"
)

// waysToAsk are how a person asks for the keyboard to go to the window.
var waysToAsk = map[string]func(*desk.Desk){
	"shortcut": func(d *desk.Desk) { summon(d, shortcut) },
	"show":     func(d *desk.Desk) { d.Run("ring-mcp", "show") },
	"click": func(d *desk.Desk) {
		movePointer(d, titleBarOf(d, d.Window()))
		d.Run("xdotool", "click", "1")
	},
}

// summon presses keys until the window has the focus: it may not hold them yet.
func summon(d *desk.Desk, keys string) {
	d.T.Helper()
	window := d.Window()
	d.Await("the shortcut to bring the focus", func() bool {
		d.Key(keys)
		return d.FocusedWindow() == window
	})
}

// expectShortcutToReach checks that the US keyboard's Ctrl+Alt+R is not held.
func expectShortcutToReach(d *desk.Desk, editor neighbour) {
	d.T.Helper()
	presses := func() int { return strings.Count(editor.xev.Out.String(), "keycode 27 ") }
	before := presses()
	d.Key(shortcut)
	d.Await("the editor to get the keys", func() bool { return presses() > before })
}

func TestAskingBringsTheKeysAndTheyGoBack(t *testing.T) {
	t.Parallel()
	for way, ask := range waysToAsk {
		for manager, managed := range map[string]bool{"Openbox": true, "no window manager": false} {
			t.Run(way+" with "+manager, func(t *testing.T) {
				t.Parallel()
				d := desk.Headless(t)
				d.StartDisplay("-screen", "0", "1366x768x24")
				if managed {
					d.StartWindowManager()
				}
				editor := openNeighbour(d)
				call := ringWhileTyping(d)
				expectFocusOn(d, editor.id)
				ask(d)
				answerAsItIs(d, "now")
				call.Expect("User answered: now")
				awaitFocusOn(d, editor.id)
			})
		}
	}
}

func TestAskingBringsBackAMinimisedWindow(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	openNeighbour(d)
	call := ringWhileTyping(d)
	d.Run("xdotool", "windowminimize", d.Window())
	d.Await("the window to go", func() bool { return len(d.Windows()) == 0 })
	d.Key(shortcut)
	answerAsItIs(d, "back")
	call.Expect("User answered: back")
}

// answerAsItIs does nothing to turn to the window.
func answerAsItIs(d *desk.Desk, text string) {
	d.T.Helper()
	awaitFocusOn(d, d.Window())
	d.PassGuard()
	d.Type(text)
	d.Key("Return")
}

func TestTheShortcutWorksWithAnyLockAndLayout(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	ringWhileTyping(d)
	try := func(keys string) {
		t.Helper()
		summon(d, keys)
		d.Run("xdotool", "windowactivate", "--sync", editor.id)
	}
	for _, lock := range []string{"Caps_Lock", "Num_Lock", "Caps_Lock", "Num_Lock"} {
		d.Key(lock)
		try(shortcut)
	}
	d.Run("setxkbmap", "us", "-variant", "dvorak")
	try(dvorakShortcut)
	expectShortcutToReach(d, editor)
	d.Run("setxkbmap", "ru")
	try(shortcut)
	d.Run("setxkbmap", "ru,us", "-variant", ",dvorak", "-option", "grp:caps_toggle")
	try(dvorakShortcut)
	d.Key("66") // Caps Lock, which now changes the layout
	try(dvorakShortcut)
}

func TestTheShortcutIsHeldOnlyWhileARingIsOpen(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	d.Start(d.Command("ring-mcp-ui", "--daemon"))
	d.Await("the daemon", func() bool { return len(d.Daemons()) == 1 })
	expectShortcutToReach(d, editor)
	if out, err := d.Command("ring-mcp", "show").CombinedOutput(); err == nil || !strings.Contains(string(out), "no ring is open") {
		t.Errorf("with no ring, show printed %q and ended with %v", out, err)
	}

	call := ringWhileTyping(d)
	summon(d, shortcut)
	call.Cancel()
	awaitFocusOn(d, editor.id)
	expectShortcutToReach(d, editor)
}

func TestAShortcutThatAnotherProgramHoldsIsLeftToIt(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	display := d.Env[slices.IndexFunc(d.Env, func(pair string) bool { return strings.HasPrefix(pair, "DISPLAY=") })]
	other, err := xgb.NewConnDisplay(strings.TrimPrefix(display, "DISPLAY="))
	desk.Must(t, err)
	defer other.Close()
	root := xproto.Setup(other).DefaultScreen(other).Root
	const keyR, ctrlAlt = 27, xproto.ModMaskControl | xproto.ModMask1
	desk.Must(t, xproto.GrabKeyChecked(other, false, root, ctrlAlt, keyR, xproto.GrabModeAsync, xproto.GrabModeAsync).Check())

	ringWhileTyping(d)
	d.Key(shortcut)
	d.Await("the other program to get the keys", func() bool {
		event, _ := other.PollForEvent()
		_, pressed := event.(xproto.KeyPressEvent)
		return pressed
	})
	d.PassGuard()
	d.Key("Num_Lock") // Ring keeps no part of the shortcut
	expectShortcutToReach(d, editor)

	desk.Must(t, xproto.UngrabKeyChecked(other, keyR, root, ctrlAlt).Check())
	d.Client().Ring(titled("b"))
	summon(d, shortcut)
}
