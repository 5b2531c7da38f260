//go:build linux && channels

package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestChannelWindowsSelfTest(t *testing.T) {
	d := desk.New(t)
	d.StartSpeakers()
	buildForWine(d)
	startWine(d)
	expectNotepadToGet := openNotepad(d)
	d.Key("ctrl+a", "ctrl+c", "ctrl+End")

	s := selfTest{d.Start(d.Command("wine", "ring-mcp.exe", "doctor", "--self-test")), d}
	s.awaitCheck("exit")
	s.ExitCode()
	t.Log("\n" + s.Out.String())
	// Wine's desktop paints the active window over a topmost one, and has no foreground lock.
	lackedByWine := func(name string) bool { return name == "drawn" || name == "keyboard kept" }
	if len(slices.DeleteFunc(s.with("FAIL"), lackedByWine)) > 0 || !slices.Contains(s.with("ok"), "exit") {
		t.Errorf("it failed: %s", &s.Err)
	}
	s.expectSkips()

	expectNotepadToGet("after")
	d.Key("ctrl+v")
	expectNotepadToGet("pasted")
	notes, _ := os.ReadFile(d.Project + "/notes.txt")
	if _, after, _ := strings.Cut(string(notes), "after"); !strings.Contains(after, "ready") {
		t.Errorf("the clipboard did not come back: Notepad holds %q", notes)
	}
}
