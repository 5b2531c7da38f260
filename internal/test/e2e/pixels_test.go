//go:build linux && desktop

package e2e

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

// Remote desktops often have 16 bits, and photographers' monitors 30.
func TestTheWindowNeedsNoGraphicsDriverAtAnyDepth(t *testing.T) {
	t.Parallel()
	for _, depth := range []string{"16", "24", "30"} {
		t.Run(depth, func(t *testing.T) {
			t.Parallel()
			d := testdesk.Headless(t)
			d.StartDisplay("-screen", "0", "1366x768x"+depth)
			d.Setenv("__EGL_VENDOR_LIBRARY_FILENAMES=/none", "VK_ICD_FILENAMES=/none")
			askWithPicture(d)
			awaitPicture(d)
		})
	}
}

func TestTheWindowIsWholeAgainAfterItWasHidden(t *testing.T) {
	t.Parallel()
	d := testdesk.Headless(t)
	d.StartDisplay("-screen", "0", "1366x768x24", "-bs") // the server then keeps no pixels for it
	askWithPicture(d)
	awaitPicture(d)
	window := d.Window()
	d.Run("xdotool", "windowunmap", "--sync", window, "windowmap", "--sync", window)
	awaitPicture(d)
}

func askWithPicture(d *testdesk.Desk) {
	writePicture(d, "shot.png")
	d.Start(d.Command("ring-mcp", "ask", "--message", "Like this?", "--attach", d.Project+"/shot.png"))
}
