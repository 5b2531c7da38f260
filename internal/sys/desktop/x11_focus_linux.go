package desktop

import (
	"slices"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

func (w *x11Window) handle(event xgb.Event) {
	switch event := event.(type) {
	case xproto.MapNotifyEvent:
		w.appeared()
		w.noteFirstCorner()
	case xproto.ConfigureNotifyEvent:
		w.configured(int(event.Width))
	case xproto.ExposeEvent:
		w.copyPicture(rectangle(event.X, event.Y, event.Width, event.Height))
	case xproto.MappingNotifyEvent:
		w.readKeymap()
	case xproto.KeyPressEvent: // only the shortcut comes to this connection
		w.opening.Turned()
		w.takeFocus()
	case xproto.FocusInEvent:
		w.focusChanged(event, true)
	case xproto.FocusOutEvent:
		w.focusChanged(xproto.FocusInEvent(event), false)
	case xproto.PropertyNotifyEvent:
		w.propertyChanged(event.Window, event.Atom)
	}
}

func (w *x11Window) propertyChanged(window xproto.Window, property xproto.Atom) {
	isState := property == w.atoms["_NET_WM_STATE"]
	switch {
	case isState && window == w.id:
		w.stateChanged()
	case isState, property == w.atoms["_NET_ACTIVE_WINDOW"]:
		w.stayAboveFullscreen()
	case property == w.atoms["_NET_CURRENT_DESKTOP"]:
		w.workspaceChanged()
	case property == w.atoms["_NET_CLIENT_LIST"] && !w.isManaged:
		// i3 shows no new window on a workspace that has a fullscreen one.
		w.isManaged = slices.Contains(w.words(w.root, "_NET_CLIENT_LIST"), uint32(w.id))
		w.stayAboveFullscreen()
	}
}

func (w *x11Window) stateChanged() {
	was := w.minimised
	w.minimised = w.lists(w.id, "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN")
	if w.minimised {
		w.setParent(0)
	} else if was {
		w.opening.Reappeared()
		w.appeared()
	}
}

func (w *x11Window) appeared() {
	w.isManaged = true
	w.stayAboveFullscreen()
	switch {
	case w.wantsFocus:
		w.wantsFocus = false
		w.takeFocus()
	case w.isXWayland:
		// A compositor decides on the focus later, when the first picture reaches it.
		time.AfterFunc(time.Second, func() { w.post(func() { w.acceptKeys(true) }) })
	default:
		w.acceptKeys(true)
	}
}

// stayAboveFullscreen makes the window a transient of a fullscreen one that has
// the focus. That one would cover an "above" window, but not its own transient.
func (w *x11Window) stayAboveFullscreen() {
	if !w.isManaged {
		return // Mutter ties a window that opens as a transient to one workspace
	}
	active := w.active()
	if active == w.id {
		return
	}
	if active != 0 {
		w.previous = active
		w.listen(active, xproto.EventMaskPropertyChange|xproto.EventMaskFocusChange)
	}
	if w.isBelow || !w.lists(active, "_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN") {
		active = 0
	}
	w.setParent(active)
}

// setParent makes the window a transient of parent, or of none.
func (w *x11Window) setParent(parent xproto.Window) {
	if parent == w.parent {
		return
	}
	w.parent = parent
	if parent != 0 {
		w.set(w.id, xproto.AtomWmTransientFor, xproto.AtomWindow, uint32(parent))
		w.acceptKeys(w.acceptsKeys) // i3 acts on a new parent only when the hints are set
		return
	}
	xproto.DeleteProperty(w.Conn, w.id, xproto.AtomWmTransientFor)
	w.restore() // a parent that is minimised takes its transients along
}

func (w *x11Window) Restore() {
	w.post(func() {
		w.restore()
		if w.window == w && w.shortcut == (x11Shortcut{}) {
			w.readKeymap() // the program that held the shortcut may have gone
		}
	})
}

func (w *x11Window) restore() {
	if !w.lists(w.id, "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN") {
		return
	}
	w.minimised = true
	w.declineFocus()
	if w.isViewable(w.id) {
		w.activate(w.id) // Mutter keeps a minimised window mapped, and shows it only this way
	} else {
		xproto.MapWindow(w.Conn, w.id)
	}
}

// declineFocus holds until the window has appeared. It says so in two ways,
// because not every manager honours a user time of zero.
func (w *x11Window) declineFocus() {
	w.set(w.id, w.atoms["_NET_WM_USER_TIME"], xproto.AtomCardinal, 0)
	w.acceptKeys(false)
}

func (w *x11Window) acceptKeys(accept bool) {
	const hasInput = 1 << 0
	w.acceptsKeys = accept
	hints := [9]uint32{hasInput}
	if accept {
		hints[1] = 1
	}
	w.set(w.id, xproto.AtomWmHints, xproto.AtomWmHints, hints[:]...)
}

func (w *x11Window) Focus() { w.post(w.takeFocus) }

func (w *x11Window) takeFocus() {
	if !w.isManaged {
		w.wantsFocus = true
		return
	}
	w.focus.asked = time.Now()
	w.acceptKeys(true)
	if w.parent != 0 && w.isI3() {
		if w.active() == w.id {
			return // by a click, after which the parent stays fullscreen
		}
		w.wasFullscreen = w.parent
	}
	w.activate(w.id)
}

// giveFocusBack leaves the choice to the manager, which remembers who had the
// focus, if there is one.
func (w *x11Window) giveFocusBack() {
	if !w.hasManager() {
		w.activate(w.previous)
	}
	if w.wasFullscreen != 0 && w.wasFullscreen == w.previous {
		const add = 1
		w.request(w.wasFullscreen, "_NET_WM_STATE", [5]uint32{add, uint32(w.atoms["_NET_WM_STATE_FULLSCREEN"])})
	}
}

func (x *x11) activate(window xproto.Window) {
	if x.hasManager() {
		const onTheUsersBehalf = 2 // as from a task bar
		x.request(window, "_NET_ACTIVE_WINDOW", [5]uint32{onTheUsersBehalf})
	} else {
		xproto.SetInputFocus(x.Conn, xproto.InputFocusPointerRoot, window, xproto.TimeCurrentTime)
	}
}
