// Package desktop does what Gio cannot: it keeps a window on top, places it,
// and lets it open without taking the keyboard. It works on native handles.
package desktop

import (
	"cmp"
	"image"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// AppID is the window's class on X11 and Windows, and its app id on Wayland.
const AppID = "ring-mcp"

// justNow is how close together two changes of the focus have one cause.
const justNow = 300 * time.Millisecond

// A Desktop is the window system that Connect found. All but Expect may wait
// for the screen.
type Desktop interface {
	// CheckGraphics says why nothing could be drawn, where that can be told without
	// a window. It is not for a process that opens one: under Wine, making two
	// Direct3D devices at once can hang.
	CheckGraphics() error
	// AwaitScreen blocks until a window can be created, however long that takes.
	// On macOS none can be while the display sleeps.
	AwaitScreen()
	// Monitor describes the monitor that has the cursor.
	Monitor() Monitor
	// Expect prepares for a window that Gio is about to create.
	Expect(Opening) Window
	Others
}

// A Monitor is the part of one screen that panels and docks leave free.
type Monitor struct {
	// Area is in pixels, with y growing downwards.
	Area image.Rectangle
	// Scale is in pixels per device-independent pixel.
	Scale float32
	// FixedSize means that Resize does nothing.
	FixedSize bool
	// HoldsNoShortcut means that no window can hold a global shortcut.
	HoldsNoShortcut bool
	// HasEdges means that the system lets the person drag a window's edges.
	HasEdges bool
	// WholePoints means that a window cannot have a part of a point, which is Scale pixels.
	WholePoints bool
	// TakesPixels means that a Window is a PixelWindow, which needs no graphics driver.
	TakesPixels bool
	// Depth is the bits of a pixel, where TakesPixels is set.
	Depth int
}

// An Opening says how a window appears.
type Opening struct {
	Monitor Monitor
	Size    image.Point
	// Corner is where the person last put a window on this monitor, or nil.
	Corner *image.Point
	// Moved is told where the person has put this one, with the Area of that monitor. It may not block.
	Moved func(monitor image.Rectangle, corner image.Point)
	// Shortcut is the global shortcut to hold. Zero is the usual one.
	Shortcut config.Shortcut
	// ShortcutHeld is told the name of the global shortcut that the window holds, or "" if it holds none.
	ShortcutHeld func(name string)
	// Turned is told that the person has asked for the window in a way that Gio does
	// not report: by the shortcut, which also gives it the focus, by the window switcher,
	// or on its title bar. TurnedAway is told that they have gone to another workspace, to which it
	// may take the keyboard along. Reappeared is told that it is no longer minimised. None may block.
	Turned, TurnedAway, Reappeared func()
	// Closed is told that the window has closed, where Gio may tell it late. The
	// error is nil if the person closed it. It may not block.
	Closed func(error)
}

// A Window is the native side of a Gio window. Its methods are safe for
// concurrent use, and Resize, Restore and Focus never wait for the screen.
type Window interface {
	// Configuring must be called from one of the window's first options, which
	// Gio applies on the window's own thread before it shows anything.
	Configuring()
	// Attach must be called with the handle in Gio's ViewEvent, before Gio is
	// asked for its next event.
	Attach(Handle)
	// Resize keeps the window on its monitor and leaves the focus alone.
	Resize(size image.Point)
	// Restore brings back a minimised window and leaves the focus alone.
	Restore()
	// Focus gives the window the keyboard, because the person has asked for it. A
	// window that is minimised comes back, and one that is still opening waits.
	Focus()
	// SetBelow puts the window behind all others, or on top again. It leaves the
	// focus alone, and never waits for the screen.
	SetBelow(below bool)
	// Drag lets the pointer move the window, where Gio does not. It must be
	// called while Gio waits for a frame.
	Drag()
	// Close hides the window, frees the shortcut, and gives the focus back if it had it. If
	// a key has closed it, Close keeps that key from other windows, and returns once it
	// can no longer be held or doubled. Gio's thread must be free to run.
	Close(by Key)
}

// A Handle names a native window: an X11 id with its Xlib display, an HWND or
// an NSView.
type Handle struct{ Display, Window uintptr }

// frame is where the window opens. Unless the person has chosen, that is centred
// and nearer the top, so that it has room to grow downwards.
func (o Opening) frame() image.Rectangle {
	spare := o.Monitor.Area.Size().Sub(o.Size)
	corner := o.Monitor.Area.Min.Add(image.Pt(spare.X/2, spare.Y/3))
	if o.Corner != nil {
		corner = *o.Corner
	}
	return within(o.Monitor.Area, corner, o.Size)
}

func (o Opening) shortcut() config.Shortcut { return cmp.Or(o.Shortcut, config.UsualShortcut) }

// within returns the rectangle inside area that is closest to the given one.
func within(area image.Rectangle, corner, size image.Point) image.Rectangle {
	size = image.Pt(min(size.X, area.Dx()), min(size.Y, area.Dy()))
	corner.X = max(area.Min.X, min(corner.X, area.Max.X-size.X))
	corner.Y = max(area.Min.Y, min(corner.Y, area.Max.Y-size.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(size)}
}

// maskOf joins a system's bits for the modifiers that s has.
func maskOf(s config.Shortcut, ctrl, alt, shift, super uint32) (mask uint32) {
	bits := []uint32{ctrl, alt, shift, super}
	for i, isHeld := range []bool{s.Ctrl, s.Alt, s.Shift, s.Super} {
		if isHeld {
			mask |= bits[i]
		}
	}
	return mask
}
