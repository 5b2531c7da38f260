//go:build linux && channels

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestChannelWindowsGoToTerminal(t *testing.T) {
	d := desk.New(t)
	buildForWine(d)
	startWine(d)
	// It reads on, since until Notepad is up the console gets what is meant for that.
	const script = "start /b ring-mcp.exe ask --message Well\r\n:read\r\nset /p line=\r\necho %line% >typed.txt\r\ngoto read\r\n"
	desk.Must(t, os.WriteFile(d.Project+"/agent.bat", []byte(script), 0o600))
	d.Start(d.Command("wine", "start", "cmd", "/c", "agent.bat"))
	d.AwaitTabs(1)
	openNotepad(d)
	// Only the draft tells that the window has the keyboard inside Wine's desktop.
	showAndType := func(word string) {
		d.Await("the draft to hold "+word, func() bool {
			d.Start(d.Command("wine", "ring-mcp.exe", "show")).ExitCode()
			d.PassGuard()
			d.Type(word)
			d.PassGuard()
			tab, _ := os.ReadFile(d.Files("tabs")[0])
			return strings.Contains(string(tab), word)
		})
	}
	showAndType("leaving")
	d.Key("ctrl+g")
	d.Await("the keys to reach the console", func() bool {
		d.Key("x", "Return")
		typed, _ := os.ReadFile(d.Project + "/typed.txt")
		return strings.Contains(string(typed), "x")
	})
	d.AwaitTabs(1)
	showAndType("returned")
	d.Key("Return")
	d.AwaitTabs(0)
}
