//go:build linux && desktop

package e2e

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

var wholeScreen = image.Rect(0, 0, 1366, 768)

func awaitOnTop(d *desk.Desk, window string) {
	d.T.Helper()
	id, err := strconv.Atoi(window)
	desk.Must(d.T, err)
	d.Await("Ring to be the top window", func() bool {
		return strings.HasSuffix(d.Run("xprop", "-root", "_NET_CLIENT_LIST_STACKING"), fmt.Sprintf(" %#x", id))
	})
}

func isFullscreen(d *desk.Desk, window string) bool {
	const borders = 4 // i3 leaves a window its own
	return wholeScreen.Inset(borders).In(frameOf(d, window))
}

func makeFullscreen(d *desk.Desk, window string) {
	d.T.Helper()
	d.Run("wmctrl", "-i", "-r", window, "-b", "add,fullscreen")
	d.Await("a fullscreen window", func() bool { return isFullscreen(d, window) })
}

func TestTheWindowOpensAboveAFocusedFullscreenApp(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	makeFullscreen(d, editor.id)
	d.Key("Shift_L")
	call := ringWhileTyping(d)
	awaitOnTop(d, d.Window())
	expectFocusOn(d, editor.id)

	movePointer(d, titleBarOf(d, d.Window()))
	d.Run("xdotool", "click", "1")
	d.Answer("seen")
	call.Expect("User answered: seen")
	awaitFocusOn(d, editor.id)
}

func TestOnI3TheWindowShowsOverAFullscreenApp(t *testing.T) {
	t.Parallel()
	for name, ask := range waysToAsk {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			d := desk.Headless(t)
			d.StartDisplay("-screen", "0", "1366x768x24")
			d.StartI3()
			editor := openNeighbour(d)
			makeFullscreen(d, editor.id)
			call := ringWhileTyping(d)
			awaitOnTop(d, d.Window())
			d.PassGuard()
			expectFocusOn(d, editor.id)
			if !isFullscreen(d, editor.id) {
				t.Error("the ring shrank the fullscreen app")
			}

			ask(d)
			d.Answer("seen")
			call.Expect("User answered: seen")
			awaitFocusOn(d, editor.id)
			d.Await("the app to be fullscreen", func() bool { return isFullscreen(d, editor.id) })
		})
	}
}

func TestOnI3TheWindowStaysWhenAnAppGoesFullscreen(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	d.StartDisplay("-screen", "0", "1366x768x24")
	d.StartI3()
	editor := openNeighbour(d)
	ringWhileTyping(d)
	makeFullscreen(d, editor.id)
	awaitOnTop(d, d.Window())
	expectFocusOn(d, editor.id)
}

func TestTheWindowStaysAboveAndFollowsTheUser(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	ringWhileTyping(d)
	window := d.Window()
	d.Run("xdotool", "windowraise", editor.id)
	awaitOnTop(d, window)
	makeFullscreen(d, editor.id)
	awaitOnTop(d, window)
	expectFocusOn(d, editor.id)

	d.Run("wmctrl", "-s", "1")
	d.Await("the other workspace", func() bool { return strings.Contains(d.Run("xwininfo", "-id", editor.id), "IsUn") })
	if !slices.Contains(d.Windows(), window) {
		t.Error("the window stayed behind on the first workspace")
	}
}

func TestTheWindowOutlastsAFullscreenAppBeingMinimised(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	editor := openNeighbour(d)
	makeFullscreen(d, editor.id)
	d.Key("Shift_L")
	ringWhileTyping(d)
	awaitOnTop(d, d.Window())
	d.Run("xdotool", "windowminimize", editor.id)
	d.Await("the editor to go", func() bool { return strings.Contains(d.Run("xwininfo", "-id", editor.id), "IsUn") })
	d.Window()
}

func TestTheWindowOpensWholeOnTheCursorsMonitor(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	d.StartDisplay("-screen", "0", "3286x1080x24")
	left, primary := image.Rect(0, 312, 1366, 1080), image.Rect(1366, 0, 3286, 1080)
	d.Run("xrandr", "--setmonitor", "*primary", "1920/500x1080/280+1366+0", "screen")
	d.Run("xrandr", "--setmonitor", "left", "1366/340x768/190+0+312", "none")
	d.StartWindowManager()
	client := d.Client()
	for _, monitor := range []image.Rectangle{left, primary} {
		movePointer(d, monitor.Max.Sub(image.Pt(5, 5)))
		call := client.Ring(tallestRing())
		d.AwaitTabs(1)
		if frame := frameOf(d, d.Window()); !frame.In(monitor) || frame.Dy() > monitor.Dy()*92/100 {
			t.Errorf("the window is at %v, want it well inside %v", frame, monitor)
		}
		call.Cancel()
		d.AwaitNoDaemon()
	}
}

func tallestRing() desk.Args {
	return desk.Args{"title": "Long", "message": strings.Repeat("line\n", 1000)}
}

func TestTheWindowKeepsClearOfPanels(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	panel := openNeighbour(d)
	d.Run("xprop", "-id", panel.id, "-f", "_NET_WM_STRUT", "32c", "-set", "_NET_WM_STRUT", "600, 0, 200, 0")
	d.Await("the work area to shrink", func() bool { return strings.Contains(d.Run("xprop", "-root", "_NET_WORKAREA"), "600, 200,") })
	d.Client().Ring(tallestRing())
	d.AwaitTabs(1)
	if frame, free := frameOf(d, d.Window()), image.Rect(600, 200, 1366, 768); !frame.In(free) {
		t.Errorf("the window is at %v, want it inside %v", frame, free)
	}
}

func TestTheWindowFollowsTheScale(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	d.StartDisplay("-screen", "0", "2560x1440x24")
	d.StartWindowManager()
	client := d.Client()
	sizeAt := func(dpi string) image.Point {
		d.Run("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:\t"+dpi+"\n")
		call := client.Ring(desk.Args{"title": "Hi", "message": "There"})
		defer d.AwaitNoDaemon()
		defer call.Cancel()
		d.AwaitTabs(1)
		return frameOf(d, d.Window()).Size()
	}
	single, double := sizeAt("96"), sizeAt("192")
	if off := double.Y - 2*single.Y; double.X != 2*single.X || max(off, -off) > 16 {
		t.Errorf("the window is %v at 1× and %v at 2×", single, double)
	}
}

func TestTheWindowIsDraggedAndThenGrowsInsideTheScreen(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	short := client.Ring(desk.Args{"title": "Hi", "message": "There"})
	d.AwaitReady(1)
	window := d.Window()
	start, grip := frameOf(d, window), titleBarOf(d, window)
	movePointer(d, grip)
	d.Run("xdotool", "mousedown", "1")
	d.Await("the window to follow the pointer", func() bool {
		grip = image.Pt(grip.X-1, min(grip.Y+4, 500))
		movePointer(d, grip)
		return frameOf(d, window).Min.Y > start.Min.Y+100
	})
	d.Run("xdotool", "mouseup", "1")
	dropped := frameOf(d, window)

	client.Ring(tallestRing())
	d.AwaitTabs(2)
	short.Cancel()
	d.Await("the window to grow where it was dropped", func() bool {
		frame := frameOf(d, window)
		return frame.Dy() > 550 && frame.Min.X == dropped.Min.X && frame.In(wholeScreen)
	})
}
