//go:build linux && desktop

package e2e

import (
	"os"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// startWeston nests Weston in the desk's display, where the tests can see it and type.
// The variables that it returns lead a program to Weston alone.
func startWeston(d *desk.Desk) (env []string) {
	d.Start(d.Command("weston", "--backend=x11-backend.so", "--use-pixman", "--socket=wayland", "--no-config", "--width=1300", "--height=720"))
	d.Await("Weston", func() bool {
		_, err := os.Stat(d.Root + "/run/wayland")
		return err == nil
	})
	return []string{"DISPLAY=", "WAYLAND_DISPLAY=wayland"}
}

// Gio draws this window, as it does on Windows and macOS.
func TestARingIsSeenAndAnsweredOnWaylandAlone(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	env := startWeston(d)
	writePicture(d, "shot.png")
	call := d.Client(env...).Ring(desk.Args{"title": "a", "message": "Like this?", "attachments": []string{"shot.png"}})
	awaitPicture(d)
	d.PassGuard()
	d.Key("Tab", "ctrl+l")
	d.Type("meant for the terminal")
	d.Key("Return", "ctrl+alt+r")
	d.Type("yes")
	awaitKeptDraft(d, "yes")
	d.PassGuard()
	d.Key("Return")
	call.Expect("User answered: yes")
}

func TestAWindowOnWaylandAloneIsUnlockedInALayoutThatIsNotLatin(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("setxkbmap", "ru")
	env := startWeston(d)
	call := d.Client(env...).Ring(titled("a"))
	d.AwaitTabs(1)
	d.PassGuard()
	d.Key("Cyrillic_a", "ctrl+alt+space", "Cyrillic_de", "Cyrillic_a")
	awaitKeptDraft(d, "да")
	d.PassGuard()
	d.Key("Return")
	call.Expect("User answered: да")
}

func TestWaylandWithNoGraphicsDriverEndsInTheFallback(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Setenv(startWeston(d)...)
	mustContain(t, doctorSays(d), "ok    graphics")
	d.Setenv(noDriver...)
	mustContain(t, doctorSays(d), "FAIL  graphics", "Fix: install XWayland")
	mustContain(t, d.Client().Ring(titled("a")).Text(), "no answer will come", "the window could not be drawn", "Install XWayland, or the EGL")
}
