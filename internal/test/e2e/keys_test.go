//go:build linux && desktop

package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const dismissedResult = "User dismissed the notification without answering."

// openTabs rings one at a time, so that the tabs are in the order given.
func openTabs(d *desk.Desk, rings ...desk.Args) (calls []*desk.Call) {
	d.T.Helper()
	client := d.Client()
	for i, args := range rings {
		calls = append(calls, client.Ring(args))
		d.AwaitTabs(i + 1)
	}
	d.AwaitReady(len(rings))
	return calls
}

func TestEachKeyAndEachResult(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	three, twelve := []string{"red", "green", "blue"}, strings.Fields("a b c d e f g h i j k l")
	steps := []struct {
		ring       desk.Args
		keys, want string
	}{
		{titled("text"), "H i shift+Return 2 space x BackSpace u Return", "User answered: Hi\n2 u"},
		{titled("empty"), "KP_Enter", "User answered: (empty response)"},
		{titled("multiple", "options", three), "3 2 1 2 Return", "User answered: Selected: red, blue"},
		{titled("single", "options", three, "selectionMode", "single"), "1 2 Return", "User answered: Selected: green"},
		{titled("arrows", "options", twelve), strings.Repeat("Down ", 11) + "space Up Up space Return", "User answered: Selected: j, l"},
		{titled("letter", "options", three, "allowText", true), "1 v 2 Up space Return", "User answered: Selected: blue | Note: 1v2"},
		{titled("words", "options", three), "2 space n o Return", "User answered: 2 no"},
		{titled("radio", "options", three, "selectionMode", "single"), "Down Return", "User answered: Selected: green"},
		{titled("down", "options", three, "allowText", true), "Down Down Down 4 2 Return", "User answered: 42"},
		{titled("escape"), "n o Escape", dismissedResult},
	}
	var rings []desk.Args
	for _, step := range steps {
		rings = append(rings, step.ring)
	}
	for i, call := range openTabs(d, rings...) {
		d.AwaitReady(len(steps) - i)
		d.Key(strings.Fields(steps[i].keys)...)
		call.Expect(steps[i].want)
	}
}

func TestTabsKeepTheirOwnDrafts(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	calls := openTabs(d, titled("a"), titled("b", "options", []string{"x", "y"}), titled("c"))
	// With no delay, many keys reach the window within one frame.
	d.Key(strings.Fields("--delay 0 a Tab 2 Tab c Tab a shift+Tab c shift+Tab Return")...)
	calls[1].Expect("User answered: Selected: y")
	d.AwaitReady(2)
	d.Key("Return")
	calls[2].Expect("User answered: cc")
	d.AwaitReady(1)
	d.Key("Return")
	calls[0].Expect("User answered: aa")
}

func TestADoubleOrHeldKeyHandlesOneTab(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	calls := openTabs(d, titled("a"), titled("b"), titled("c"), titled("d"))
	d.Key("Escape", "Escape")
	calls[0].Expect(dismissedResult)

	d.AwaitReady(3)
	d.Run("xdotool", "keydown", "Return")
	calls[1].Expect("User answered: (empty response)")
	time.Sleep(1500 * time.Millisecond) // the key repeats after 660 ms, when the guard is over
	d.Run("xdotool", "keyup", "Return")

	d.AwaitReady(2)
	d.Key(strings.Fields("m i n e Return " + strings.Repeat("r u n s space o n space ", 10) + "Return")...)
	calls[2].Expect("User answered: mine")
	d.Answer("last")
	calls[3].Expect("User answered: last")
}

func TestPasteAndUndo(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	call := openTabs(d, titled("a"))[0]
	const pasted = "好的 🎉 שלום"
	holdSelection(d, "clipboard", pasted)

	// With no delay, the keys arrive ahead of the clipboard's text.
	d.Key(strings.Fields("--delay 0 ctrl+v 0")...)
	awaitKeptDraft(d, pasted+"0")
	d.Key("ctrl+a", "x", "ctrl+z", "End", "1", "space", "2", "3", "ctrl+z", "ctrl+z", "ctrl+shift+z", "Return")
	call.Expect("User answered: " + pasted + "01 ")
}

func awaitClipboard(d *desk.Desk, want string) {
	d.T.Helper()
	awaitSelection(d, "clipboard", want)
}

func TestDeadKeysAndTheComposeKeyTypeAccentsInAnyLocale(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("setxkbmap", "us", "-variant", "intl", "-option", "compose:menu")
	// X11 has no table for the first locale, and one of its own for the second.
	for locale, want := range map[string]string{"en_IN": "éñßć", "pt_BR.UTF-8": "éñßç"} {
		d.Setenv("LANG=" + locale)
		call := openTabs(d, titled("a"))[0]
		d.Key(strings.Fields("dead_acute e dead_tilde n Multi_key s s dead_acute c Return")...)
		call.Expect("User answered: " + want)
		d.AwaitNoDaemon()
	}
}
