package desktop

import "golang.org/x/sys/windows"

// vetoFocus stops Gio from activating a window that is to hold back, and from
// taking the focus whenever the pointer passes over the window.
func (w *win32Window) vetoFocus(code int32, target, details uintptr) uintptr {
	if target == w.hwnd.Load() {
		holdsBack := !w.isOpen && !w.opening.Focus
		if code == hcbtActivate && holdsBack || code == hcbtSetFocus && (holdsBack || !w.isInFront()) {
			return 1
		}
	}
	return call(callNextHookEx, 0, uintptr(code), target, details)
}

func (w *win32Window) isInFront() bool {
	return uintptr(windows.GetForegroundWindow()) == w.hwnd.Load()
}

func (w *win32Window) frontChanged(_, _, front, _, _, _, _ uintptr) uintptr {
	if front == w.hwnd.Load() {
		call(setFocus, front) // after a veto, Windows may count the window as active already
		return 0
	}
	if call(getWindowLongPtr, front, gwlExStyle)&wsExToolWindow == 0 { // not the taskbar or the window switcher
		w.previous.Store(front)
	}
	w.raise()
	return 0
}

const raiseTimer, raiseAgainMs = 1, 500

// raise does so twice, because an app that comes to the front may raise itself
// a moment later.
func (w *win32Window) raise() {
	w.takePlace()
	call(setTimer, w.hwnd.Load(), raiseTimer, raiseAgainMs, 0)
}

// raiseAgain goes on until it has worked: Windows may refuse a background process.
func (w *win32Window) raiseAgain() {
	w.takePlace()
	if w.isBelow || call(getWindowLongPtr, w.hwnd.Load(), gwlExStyle)&wsExTopmost != 0 {
		call(killTimer, w.hwnd.Load(), raiseTimer)
	}
}

func (w *win32Window) takePlace() {
	call(setWindowPos, w.hwnd.Load(), w.place(), 0, 0, 0, 0, swpNoMove|swpNoSize|swpNoActivate)
}

func (w *win32Window) takeFocus() {
	if !w.comeForward() {
		w.pressOwnHotKey()
	}
}

// comeForward reports whether Windows let the window have the keyboard.
func (w *win32Window) comeForward() bool {
	hwnd := w.hwnd.Load()
	if call(isIconic, hwnd) != 0 {
		call(showWindow, hwnd, windows.SW_SHOWNOACTIVATE)
	}
	call(setForegroundWindow, hwnd)
	call(setFocus, hwnd)
	return w.isInFront()
}

func (w *win32Window) giveFocusBack() {
	if previous := w.previous.Load(); windows.IsWindowVisible(windows.HWND(previous)) && call(isIconic, previous) == 0 {
		call(setForegroundWindow, previous)
	}
}
