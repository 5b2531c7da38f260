//go:build linux && desktop

package e2e

import (
	"fmt"
	"image"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// A neighbour is another app's window, which counts the keys that it gets.
type neighbour struct {
	id  string
	xev *desk.Process
}

// openNeighbour leaves the new window focused, and its user just done typing.
func openNeighbour(d *desk.Desk) neighbour {
	d.T.Helper()
	n := neighbour{xev: d.Start(d.Command("stdbuf", "-oL", "xev", "-name", "editor", "-event", "keyboard", "-geometry", "300x200+20+20"))}
	n.id = d.Run("xdotool", "search", "--sync", "--limit", "1", "--onlyvisible", "--name", "^editor$")
	d.Run("xdotool", "windowfocus", "--sync", n.id)
	d.Key("Shift_L")
	d.Await("the editor to get a key", func() bool { return n.keys() == 1 })
	return n
}

func (n neighbour) keys() int { return strings.Count(n.xev.Out.String(), "KeyPress event") }

// pressed names the keys that it has got.
func (n neighbour) pressed() string {
	var names []string
	for _, match := range regexp.MustCompile(`(?s)KeyPress event.*?keysym \w+, (\w+)`).FindAllStringSubmatch(n.xev.Out.String(), -1) {
		names = append(names, match[1])
	}
	return strings.Join(names, " ")
}

// ringWhileTyping opens a window under a user who never pauses for long.
func ringWhileTyping(d *desk.Desk) *desk.Call {
	d.T.Helper()
	call := d.Client().Ring(desk.Args{"title": "Deploy?", "message": "Say when."})
	awaitWhileTyping(d)
	return call
}

func awaitWhileTyping(d *desk.Desk) {
	d.T.Helper()
	d.Await("a tab", func() bool {
		d.Key("Shift_L")
		return len(d.Files("tabs")) == 1
	})
}

// dropRequest rings with a file, as a person may, and starts a daemon for it.
func dropRequest(d *desk.Desk, request string) *desk.Process {
	d.T.Helper()
	requests := filepath.Join(d.Spool, "requests")
	desk.Must(d.T, os.MkdirAll(requests, 0o700))
	desk.Must(d.T, os.WriteFile(filepath.Join(requests, "by-hand.json"), []byte(request), 0o600))
	return d.Start(d.Command("ring-mcp-ui"))
}

func awaitFocusOn(d *desk.Desk, window string) {
	d.T.Helper()
	d.Await("window "+window+" to have the focus", func() bool { return d.FocusedWindow() == window })
}

func expectFocusOn(d *desk.Desk, window string) {
	d.T.Helper()
	if got := d.FocusedWindow(); got != window {
		d.T.Fatalf("the focus is on window %s, want %s", got, window)
	}
}

// frameOf is where a window is on the screen.
func frameOf(d *desk.Desk, window string) image.Rectangle {
	d.T.Helper()
	info := d.Run("xwininfo", "-id", window)
	value := func(label string) (n int) {
		_, rest, _ := strings.Cut(info, label)
		_, err := fmt.Sscan(rest, &n)
		desk.Must(d.T, err)
		return n
	}
	corner := image.Pt(value("Absolute upper-left X:"), value("Absolute upper-left Y:"))
	return image.Rectangle{Min: corner, Max: corner.Add(image.Pt(value("Width:"), value("Height:")))}
}

func movePointer(d *desk.Desk, to image.Point) {
	d.T.Helper()
	d.Run("xdotool", "mousemove", fmt.Sprint(to.X), fmt.Sprint(to.Y))
}

// titleBarOf is a point of Ring's title bar that has no button.
func titleBarOf(d *desk.Desk, window string) image.Point {
	d.T.Helper()
	return frameOf(d, window).Min.Add(image.Pt(190, 18))
}
