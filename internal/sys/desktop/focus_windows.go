package desktop

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// vetoFocus stops Gio from activating the window as it opens, and from
// taking the focus whenever the pointer passes over the window.
func (w *win32Window) vetoFocus(code int32, target, details uintptr) uintptr {
	if target == w.hwnd.Load() {
		if code == hcbtActivate && !w.isOpen || code == hcbtSetFocus && (!w.isOpen || !w.isInFront()) {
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
		w.passOn()
		return 0
	}
	if call(getWindowLongPtr, front, gwlExStyle)&wsExToolWindow == 0 { // not the taskbar or the window switcher
		w.previous.Store(front)
	}
	w.raise()
	return 0
}

// passOn hands the keyboard to the window behind if it came only because another has closed or been minimised.
func (w *win32Window) passOn() {
	isClicked := call(getAsyncKeyState, vkLeftButton)&keyIsDown != 0
	if time.Since(w.askedAt) < justNow || isClicked || isShown(windows.HWND(w.previous.Load())) {
		return
	}
	for _, window := range topLevelWindows() {
		isTopmost := call(getWindowLongPtr, uintptr(window), gwlExStyle)&wsExTopmost != 0
		if uintptr(window) != w.hwnd.Load() && !isTopmost && isAppWindow(window) && isShown(window) {
			call(setForegroundWindow, uintptr(window))
			return
		}
	}
}

// isShown is false for a cloaked window, such as one on another virtual desktop.
func isShown(window windows.HWND) bool {
	var cloaked uint32
	_ = windows.DwmGetWindowAttribute(window, windows.DWMWA_CLOAKED, unsafe.Pointer(&cloaked), uint32(unsafe.Sizeof(cloaked))) // or it has gone
	return windows.IsWindowVisible(window) && call(isIconic, uintptr(window)) == 0 && cloaked == 0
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
	w.askedAt = time.Now()
	w.unminimise()
	call(setForegroundWindow, hwnd)
	call(setFocus, hwnd)
	return w.isInFront()
}

func (w *win32Window) giveFocusBack() {
	if previous := w.previous.Load(); isShown(windows.HWND(previous)) {
		call(setForegroundWindow, previous)
	}
}
