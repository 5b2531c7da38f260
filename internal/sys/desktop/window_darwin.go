package desktop

import (
	"errors"
	"image"
	"sync/atomic"

	"github.com/ebitengine/purego/objc"
	"golang.org/x/sys/unix"
)

// appKitWindow's fields belong to the main thread, apart from view.
type appKitWindow struct {
	view    atomic.Uintptr
	opening Opening
	number  int
	hotKey  uintptr
	moves   moves
	resizer resizer
	// isAskedFor keeps a call of Focus that came before there was a window.
	isAskedFor bool
	// isQuitting means that the person is closing the window.
	isQuitting bool
}

// belowInputMethods is the window's level. Their candidates are at level 20.
const belowInputMethods = 19

// current is the window that is open, or nil. It belongs to the main thread.
var current *appKitWindow

func (appKit) Expect(o Opening) Window { return &appKitWindow{opening: o} }

// Attach is called while Gio is still creating the window on the main thread.
// Configuring follows, then Gio shows the window, and then the job runs.
func (w *appKitWindow) Attach(h Handle) {
	w.view.Store(h.Window)
	post(w.opened)
}

// Configuring sets what decides on which Space the window is shown.
func (w *appKitWindow) Configuring() {
	window := send(objc.ID(w.view.Swap(0)), "window")
	if window == 0 {
		return // Gio also applies the options before there is a window
	}
	current = w
	w.number = get[int](window, "windowNumber")
	send(window, "setLevel:", belowInputMethods)
	send(window, "setCollectionBehavior:", onEverySpace())
	send(window, "setAlphaValue:", 0.0) // Gio is about to show it in the wrong place
}

func onEverySpace() uint {
	const allSpaces, fullScreenAuxiliary, allApplications = 1 << 0, 1 << 8, 1 << 18
	if version, _ := unix.Sysctl("kern.osproductversion"); version >= "13" {
		return allSpaces | fullScreenAuxiliary | allApplications
	}
	return allSpaces | fullScreenAuxiliary
}

func (w *appKitWindow) opened() {
	window := w.window()
	if window == 0 {
		return
	}
	w.setFrame(w.opening.Monitor, w.opening.frame())
	send(window, "setAlphaValue:", 1.0)
	w.reveal()
	w.holdShortcut()
	if w.isAskedFor {
		w.takeFocus()
	}
	if !get[bool](window, "isKeyWindow") {
		// Gio takes being the first responder for having the keyboard. But an app
		// is activated only later, and macOS may refuse.
		resigned := send(class("NSNotification"), "notificationWithName:object:", nsString("NSWindowDidResignKeyNotification"), window)
		send(send(window, "delegate"), "windowDidResignKey:", resigned)
	}
}

func (w *appKitWindow) setFrame(monitor Monitor, frame image.Rectangle) {
	w.moves.ask(frame.Min)
	send(w.window(), "setFrame:display:", monitor.points(frame), true)
}

func (w *appKitWindow) didMove() {
	if screen := send(w.window(), "screen"); screen != 0 {
		monitor := monitorOf(screen)
		if corner := monitor.pixels(get[rect](w.window(), "frame")).Min; w.moves.isByHand(corner) {
			w.opening.Moved(monitor.Area, corner)
		}
	}
}

func (w *appKitWindow) quit() {
	w.isQuitting = true
	send(w.window(), "performClose:", 0)
}

func (w *appKitWindow) willClose() {
	current = nil
	if w.isQuitting {
		w.opening.Closed(nil)
	} else { // the only other cause is Gio itself
		w.opening.Closed(errors.New("a frame could not be drawn with Metal"))
	}
}

// window is zero before Gio has made it and after Gio has freed it. Messages to
// zero do nothing.
func (w *appKitWindow) window() objc.ID {
	return send(application(), "windowWithWindowNumber:", w.number)
}

func (w *appKitWindow) takeFocus() {
	if w.number == 0 {
		w.isAskedFor = true
		return
	}
	send(application(), "activateIgnoringOtherApps:", true)
	send(w.window(), "makeKeyAndOrderFront:", 0)
}

func (w *appKitWindow) Resize(size image.Point) {
	post(func() {
		if screen := send(w.window(), "screen"); screen != 0 {
			monitor := monitorOf(screen)
			corner := monitor.pixels(get[rect](w.window(), "frame")).Min
			w.setFrame(monitor, w.resizer.frame(monitor.Area, corner, size))
		}
	})
}

func (w *appKitWindow) Restore() { post(w.reveal) }

func (w *appKitWindow) reveal() {
	send(application(), "unhideWithoutActivation")
	send(w.window(), "orderFrontRegardless")
}

// Close hides the whole app, which activates the one that was in front before.
func (w *appKitWindow) Close(by Key) {
	post(w.releaseShortcut)
	if by != 0 {
		w.awaitRelease()
		defer keepKey(by)()
	}
	post(func() { send(application(), "hide:", 0) })
}

func (w *appKitWindow) Focus() { post(w.takeFocus) }
func (*appKitWindow) Drag()    {}
