//go:build linux

package e2e

import (
	"os"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/testdesk"
)

// onWayland nests Weston in the desk's display, where the tests can see it and type.
// The variables that it returns lead a program to Weston alone.
func onWayland(t *testing.T) (d *testdesk.Desk, env []string) {
	d = testdesk.New(t)
	d.Start(d.Command("weston", "--backend=x11-backend.so", "--use-pixman", "--socket=wayland", "--no-config", "--width=1300", "--height=720"))
	d.Await("Weston", func() bool {
		_, err := os.Stat(d.Root + "/run/wayland")
		return err == nil
	})
	return d, []string{"DISPLAY=", "WAYLAND_DISPLAY=wayland"}
}

// Gio draws this window, as it does on Windows and macOS.
func TestARingIsSeenAndAnsweredOnWaylandAlone(t *testing.T) {
	t.Parallel()
	d, env := onWayland(t)
	writePicture(d, "shot.png")
	call := d.Client(env...).Ring(testdesk.Args{"title": "a", "message": "Like this?", "attachments": []string{"shot.png"}})
	awaitPicture(d)
	d.PassGuard()
	d.Type("meant for the terminal")
	d.Key("Return")
	time.Sleep(2 * time.Second) // nothing but a pause ends the dropping of keys
	d.Key("Tab")
	d.Type("yes")
	awaitKeptDraft(d, "yes")
	d.Key("Return")
	call.Expect("User answered: yes")
}

func TestWaylandWithNoGraphicsDriverEndsInTheFallback(t *testing.T) {
	t.Parallel()
	d, env := onWayland(t)
	client := d.Client(append(env, "__EGL_VENDOR_LIBRARY_FILENAMES=/none", "VK_ICD_FILENAMES=/none")...)
	mustContain(t, client.Ring(titled("a")).Text(), "no answer will come", "the window could not be drawn", "Install XWayland, or the EGL")
}
