package desktop

import (
	"slices"
	"time"

	"github.com/jezek/xgb/xproto"
)

// managerTime is how long a window manager takes to finish what it began by moving the focus.
const managerTime = 50 * time.Millisecond

// focusHistory says when each of these last happened, to tell how the window came to have the keyboard.
type focusHistory struct {
	asked        time.Time // this window did, for the keyboard
	previousLeft time.Time // the window before it lost the keyboard
	grabbed      time.Time // the manager had all keys, as it has while its switcher shows
	workspace    uint32    // the current one
}

// focusChanged hears of this window, and of the one that had the keyboard before.
func (w *x11Window) focusChanged(e xproto.FocusInEvent, isIn bool) {
	now := time.Now()
	if e.Mode != xproto.NotifyModeNormal {
		w.focus.grabbed = now
	}
	switch {
	case e.Mode == xproto.NotifyModeGrab || e.Mode == xproto.NotifyModeUngrab:
	case e.Detail == xproto.NotifyDetailInferior || e.Detail == xproto.NotifyDetailPointer:
	case e.Event != w.id && !isIn:
		w.focus.previousLeft = now
	case e.Event == w.id && isIn && !w.isXWayland && !w.passOn(now):
		// A manager that follows the pointer may do so just after any of its keys, or a menu.
		isSwitch := now.Sub(w.focus.grabbed) < justNow && !w.hasPointer()
		w.ifStillActive(func() {
			if !w.passOn(now) && isSwitch && w.isShown(w.previous) {
				w.opening.Turned()
			}
		})
	}
}

// workspaceChanged is for managers such as Mutter, which leave the focus on a window that is on all workspaces.
func (w *x11Window) workspaceChanged() {
	if now := w.word(w.root, "_NET_CURRENT_DESKTOP"); now != w.focus.workspace {
		w.focus.workspace = now
		w.opening.TurnedAway()
		w.ifStillActive(w.activateNext)
	}
}

func (w *x11Window) ifStillActive(job func()) {
	time.AfterFunc(managerTime, func() {
		w.post(func() {
			if w.window == w && w.active() == w.id {
				job()
			}
		})
	})
}

// passOn hands the keyboard to the window behind if it came only because another has closed or been hidden.
func (w *x11Window) passOn(came time.Time) (hasFallen bool) {
	if came.Sub(w.focus.asked) < justNow || came.Sub(w.focus.previousLeft) >= justNow || w.isShown(w.previous) {
		return false
	}
	w.activateNext()
	return true
}

func (w *x11Window) activateNext() {
	for _, window := range slices.Backward(w.stack()) {
		if window != w.id && w.isShown(window) && w.takesKeys(window) {
			w.activate(window)
			return
		}
	}
}

// hasPointer counts the frame that a manager has put round the window.
func (w *x11Window) hasPointer() bool {
	for under := w.pointer().Child; under != 0; {
		tree, err := xproto.QueryTree(w.Conn, under).Reply()
		if under == w.id || err != nil || slices.Contains(tree.Children, w.id) {
			return true
		}
		inner, err := xproto.QueryPointer(w.Conn, under).Reply()
		if err != nil {
			return true
		}
		under = inner.Child
	}
	return false
}

// isShown is stricter than isViewable, since a compositing manager keeps hidden windows mapped.
func (x *x11) isShown(window xproto.Window) bool {
	return x.isViewable(window) && !x.lists(window, "_NET_WM_STATE", "_NET_WM_STATE_HIDDEN") && x.workspaceOf(window) == x.word(x.root, "_NET_CURRENT_DESKTOP")
}

// workspaceOf is the current one for a window that is on all.
func (x *x11) workspaceOf(window xproto.Window) uint32 {
	if on := x.words(window, "_NET_WM_DESKTOP"); len(on) > 0 && on[0] != allWorkspaces {
		return on[0]
	}
	return x.word(x.root, "_NET_CURRENT_DESKTOP")
}

// takesKeys leaves out panels, notifications and the like.
func (x *x11) takesKeys(window xproto.Window) bool {
	kind := xproto.Atom(x.word(window, "_NET_WM_WINDOW_TYPE"))
	return kind == 0 || kind == x.atoms["_NET_WM_WINDOW_TYPE_NORMAL"] || kind == x.atoms["_NET_WM_WINDOW_TYPE_DIALOG"]
}
