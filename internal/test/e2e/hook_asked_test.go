//go:build linux && desktop

package e2e

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// expectNowhere checks every file of the desk: the history, the log and the hooks' state among them.
func expectNowhere(d *desk.Desk, text string) {
	d.T.Helper()
	_ = filepath.WalkDir(d.Root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if data, _ := os.ReadFile(path); strings.Contains(string(data), text) {
				d.T.Errorf("%s holds %q", path, text)
			}
		}
		return nil
	})
}

func TestAHooksTabShowsThePromptAndKeepsItNowhere(t *testing.T) {
	t.Parallel()
	const prompt = "rotate the key hunter2"
	c := newClaude(desk.New(t))
	editor := openNeighbour(c.Desk)
	c.expect(c.Start(c.hook("prompt", "Go on.", `rotate the key\n hunter2`)), "")
	expectNowhere(c.Desk, "hunter2")

	hook := c.Start(c.hook("stop"))
	origin := shownRequests(c.Desk, 1)[0].Origin
	// The hook does not wait long for the display, so on a busy machine it may know no window.
	if window := origin.Terminal.Window; origin.Prompt != prompt || window != 0 && strconv.FormatUint(window, 10) != editor.id {
		t.Errorf("the tab is from %+v and window %d, want window %s", origin, window, editor.id)
	}
	mustContain(t, c.Run("ring-mcp", "list", "--json"), prompt)
	c.Run("ring-mcp", "show")
	c.Answer("now test it")
	hook.ExitCode()
	c.AwaitNoDaemon()
	mustContain(t, c.Run("ring-mcp", "history"), "All done")
	expectNowhere(c.Desk, "hunter2")

	hook = c.Start(c.hook("stop"))
	if asked := shownRequests(c.Desk, 1)[0].Origin.Prompt; asked != "now test it" {
		t.Errorf("after a reply, the tab says that the user asked %q", asked)
	}
	c.send("session-end")
	hook.ExitCode()
	c.expectNoRecord()
}

func TestAPromptIsNotNotified(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	dunst := c.StartNotifications()
	c.Setenv("DISPLAY=")
	c.expect(c.Start(c.hook("prompt", "Go on.", "hunter2")), "")
	hook := c.Start(c.hook("stop"))
	hook.ExitCode()
	c.Await("a notification", func() bool { return strings.Contains(dunst.Out.String(), "All done") })
	if said := dunst.Out.String() + hook.Err.String(); strings.Contains(said, "hunter2") {
		t.Errorf("the prompt is in %s", said)
	}
}
