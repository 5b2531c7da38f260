package desktop

import (
	"slices"

	"github.com/jezek/xgb/xproto"
)

func (x *x11) WindowsOf(pid int) (windows []uint64) {
	<-x.run(func() {
		for _, window := range slices.Backward(x.stack()) {
			if x.word(window, "_NET_WM_PID") == uint32(pid) && !x.isPartOfShell(window) {
				windows = append(windows, uint64(window))
			}
		}
	})
	return windows
}

// stack lists the programs' windows from the bottom up.
func (x *x11) stack() (windows []xproto.Window) {
	if x.hasManager() {
		listed := x.words(x.root, "_NET_CLIENT_LIST_STACKING")
		if len(listed) == 0 { // a manager need not keep that one
			listed = x.words(x.root, "_NET_CLIENT_LIST")
		}
		for _, window := range listed {
			windows = append(windows, xproto.Window(window))
		}
	} else if tree, err := xproto.QueryTree(x.Conn, x.root).Reply(); err == nil {
		windows = slices.DeleteFunc(tree.Children, func(window xproto.Window) bool { return !x.isViewable(window) })
	}
	return windows
}

// isPartOfShell knows a panel or the desktop, whose process has started many others.
func (x *x11) isPartOfShell(window xproto.Window) bool {
	return x.lists(window, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DESKTOP") || x.lists(window, "_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DOCK")
}

func (x *x11) Title(window uint64) (title string) {
	<-x.run(func() { title = string(x.bytes(xproto.Window(window), "_NET_WM_NAME")) })
	return title
}

func (x *x11) Front() (window uint64) {
	<-x.run(func() { window = uint64(x.active()) })
	return window
}

func (x *x11) Raise(id uint64) {
	<-x.run(func() {
		window := xproto.Window(id)
		// Some managers would otherwise fetch the window from its workspace.
		if on := x.workspaceOf(window); on != x.word(x.root, "_NET_CURRENT_DESKTOP") {
			x.request(x.root, "_NET_CURRENT_DESKTOP", [5]uint32{on})
		}
		if !x.hasManager() {
			x.restack(window, xproto.StackModeAbove)
		}
		x.activate(window)
	})
}

func (x *x11) restack(window xproto.Window, mode uint32) {
	xproto.ConfigureWindow(x.Conn, window, xproto.ConfigWindowStackMode, []uint32{mode})
}

func (x *x11) IsPartial() (partial bool) {
	<-x.run(func() { partial = x.isXWayland })
	return partial
}

func (w *x11Window) SetBelow(below bool) {
	w.post(func() {
		w.isBelow = below
		if w.isI3() {
			w.setWithdrawn(below)
			return
		}
		const remove, add = 0, 1
		above := uint32(w.atoms["_NET_WM_STATE_ABOVE"])
		w.stayAboveFullscreen()
		if below {
			w.request(w.id, "_NET_WM_STATE", [5]uint32{remove, above})
			w.restack(w.id, xproto.StackModeBelow)
		} else {
			w.request(w.id, "_NET_WM_STATE", [5]uint32{add, above})
			w.restack(w.id, xproto.StackModeAbove)
		}
	})
}

// setWithdrawn is for i3, where nothing puts a floating window below a tiled one.
func (w *x11Window) setWithdrawn(withdrawn bool) {
	if withdrawn {
		w.setParent(0)
		w.isManaged = false
		xproto.UnmapWindow(w.Conn, w.id)
		return
	}
	w.askToStayOnTop() // which a manager forgets of a window that was withdrawn
	if !w.wantsFocus {
		w.declineFocus()
	}
	xproto.MapWindow(w.Conn, w.id)
}

// A Wayland client can neither see other windows nor change its own place among them.

func (wayland) WindowsOf(int) []uint64 { return nil }
func (wayland) Title(uint64) string    { return "" }
func (wayland) Front() uint64          { return 0 }
func (wayland) Raise(uint64)           {}
func (wayland) IsPartial() bool        { return true }
func (wayland) SetBelow(bool)          {}
