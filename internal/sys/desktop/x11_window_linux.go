package desktop

import (
	"bytes"
	"image"
	"image/color"
	"image/png"

	"github.com/jezek/xgb/xproto"
)

// x11Window is an ordinary managed window, so that it can be moved, closed and
// switched to. Once attached, only the connection's goroutine changes it.
type x11Window struct {
	*x11
	opening Opening
	id      xproto.Window
	display uintptr

	// wantsFocus lasts until the window first appears.
	wantsFocus bool
	// isManaged is set once the window has appeared, or a manager has listed it.
	isManaged   bool
	minimised   bool
	isBelow     bool
	acceptsKeys bool
	// shortcut is zero while none is held.
	shortcut x11Shortcut
	// previous had the focus before this window, and parent is the fullscreen
	// window that this one is a transient of.
	previous, parent xproto.Window
	// wasFullscreen is the window whose fullscreen mode i3 ended to activate this one.
	wasFullscreen xproto.Window
	focus         focusHistory
	moves         moves
	resizer       resizer
	picture       x11Picture
}

func (x *x11) Expect(o Opening) Window { return &x11Window{x11: x, opening: o, acceptsKeys: true} }

func (*x11Window) Configuring() {}

// Attach sets what a window manager reads only when a window is mapped. Gio has
// already called XMapWindow, but the request stays in Xlib's buffer until Gio
// next looks for events, so ours reach the server first.
func (w *x11Window) Attach(h Handle) {
	restoreComposeTable() // Gio has read its own by now
	w.display = h.Display
	defer w.post(w.readKeymap)
	<-w.run(func() {
		w.id = xproto.Window(h.Window)
		w.window = w
		w.listen(w.id, xproto.EventMaskStructureNotify|xproto.EventMaskPropertyChange|xproto.EventMaskExposure|xproto.EventMaskFocusChange)
		w.listen(w.root, xproto.EventMaskPropertyChange)

		const hasDecorations = 1 << 1
		w.setAtoms("_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_NORMAL")
		w.askToStayOnTop()
		w.set(w.id, w.atoms["_MOTIF_WM_HINTS"], w.atoms["_MOTIF_WM_HINTS"], hasDecorations, 0, 0, 0, 0)
		w.set(w.id, w.atoms["_NET_WM_ICON"], xproto.AtomCardinal, iconWords()...)
		w.place(w.opening.frame())
		w.previous = w.active()
		w.focus.workspace = w.word(w.root, "_NET_CURRENT_DESKTOP")
		if !w.wantsFocus {
			w.declineFocus()
		}
	})
}

const allWorkspaces = 0xFFFFFFFF

// askToStayOnTop is for a window that is not mapped.
func (w *x11Window) askToStayOnTop() {
	w.setAtoms("_NET_WM_STATE", "_NET_WM_STATE_ABOVE", "_NET_WM_STATE_STICKY")
	w.set(w.id, w.atoms["_NET_WM_DESKTOP"], xproto.AtomCardinal, allWorkspaces)
}

func (w *x11Window) setAtoms(property string, names ...string) {
	var atoms []uint32
	for _, name := range names {
		atoms = append(atoms, uint32(w.atoms[name]))
	}
	w.set(w.id, w.atoms[property], xproto.AtomAtom, atoms...)
}

func iconWords() []uint32 {
	icon, err := png.Decode(bytes.NewReader(iconPNG))
	if err != nil {
		return nil
	}
	size := icon.Bounds().Size()
	words := []uint32{uint32(size.X), uint32(size.Y)}
	for i := range size.X * size.Y {
		c, _ := color.NRGBAModel.Convert(icon.At(i%size.X, i/size.X)).(color.NRGBA)
		words = append(words, uint32(c.A)<<24|uint32(c.R)<<16|uint32(c.G)<<8|uint32(c.B))
	}
	return words
}

// place also fixes the size, which makes tiling managers float the window.
func (w *x11Window) place(frame image.Rectangle) {
	w.moves.ask(frame.Min)
	const userPosition, minSize, maxSize, hasGravity = 1 << 0, 1 << 4, 1 << 5, 1 << 9
	x, y, width, height := uint32(frame.Min.X), uint32(frame.Min.Y), uint32(frame.Dx()), uint32(frame.Dy())
	hints := [18]uint32{
		userPosition | minSize | maxSize | hasGravity,
		x, y, width, height, width, height, width, height,
		17: xproto.GravityStatic,
	}
	w.set(w.id, xproto.AtomWmNormalHints, xproto.AtomWmSizeHints, hints[:]...)
	const geometry = xproto.ConfigWindowX | xproto.ConfigWindowY | xproto.ConfigWindowWidth | xproto.ConfigWindowHeight
	xproto.ConfigureWindow(w.Conn, w.id, geometry, []uint32{x, y, width, height})
}

func (w *x11Window) Resize(size image.Point) {
	w.post(func() {
		if corner, ok := w.corner(); ok {
			w.place(w.resizer.frame(w.areaAt(corner.Add(image.Pt(size.X/2, 0))), corner, size))
		}
	})
}

func (w *x11Window) corner() (image.Point, bool) {
	at, err := xproto.TranslateCoordinates(w.Conn, w.id, w.root, 0, 0).Reply()
	if err != nil {
		return image.Point{}, false
	}
	return image.Pt(int(at.DstX), int(at.DstY)), true
}

// noteFirstCorner runs when the window is mapped.
func (w *x11Window) noteFirstCorner() {
	if corner, ok := w.corner(); ok && !w.moves.wasDragged {
		w.moves.opened(corner)
	}
}

// configured follows each change of the window's place or size.
func (w *x11Window) configured(width int) {
	// While a manager frames the window or lets it go, it is hidden and may be anywhere.
	if !w.isViewable(w.id) {
		return
	}
	if corner, ok := w.corner(); ok && w.isViewable(w.id) && w.moves.isByHand(corner) {
		w.opening.Moved(w.areaAt(corner.Add(image.Pt(width/2, 0))), corner.Sub(w.moves.frameOffset))
	}
}

func (w *x11Window) Drag() {
	<-w.run(func() {
		pointer := w.pointer()
		if pointer.Mask&xproto.KeyButMaskButton1 == 0 || !w.hasManager() {
			return
		}
		call("XUngrabPointer", w.display, 0) // only the connection that got the press can
		call("XSync", w.display, 0)
		const move, fromApplication = 8, 1
		w.request(w.id, "_NET_WM_MOVERESIZE", [5]uint32{uint32(pointer.RootX), uint32(pointer.RootY), move, xproto.ButtonIndex1, fromApplication})
		// The real release goes to the manager, and Gio would think the button held.
		release := xproto.ButtonPressEvent{Detail: xproto.ButtonIndex1, Root: w.root, Event: w.id, EventX: -1, EventY: -1}.Bytes()
		release[0] = xproto.ButtonRelease
		xproto.SendEvent(w.Conn, false, w.id, xproto.EventMaskButtonRelease, string(release))
	})
}
