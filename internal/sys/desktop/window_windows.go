package desktop

import (
	"image"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// win32Window puts its own window procedure in front of Gio's. Apart from jobs
// and the atomic ones, its fields belong to the window's thread.
type win32Window struct {
	hwnd atomic.Uintptr
	jobs chan func()
	// isAskedFor keeps a call of Focus that came before there was a window.
	isAskedFor atomic.Bool
	// previous is the other window that was last in front.
	previous atomic.Uintptr

	opening Opening
	gioProc uintptr
	// isOpen is set once Gio has finished showing the window.
	isOpen  bool
	isBelow bool
	// askedAt is when the person last asked for the keyboard.
	askedAt    time.Time
	ownKey     ownKey
	characters characters
	resizer    resizer
}

func (win32) Expect(o Opening) Window { return &win32Window{opening: o, jobs: make(chan func(), 64)} }

func (w *win32Window) Configuring() {
	if w.hwnd.Load() != 0 {
		return
	}
	hwnd := ringWindow(isOfThisThread)
	if hwnd == 0 {
		return // Gio also applies the options once before there is a window
	}
	w.hwnd.Store(hwnd)
	w.previous.Store(uintptr(windows.GetForegroundWindow()))
	// Gio's SetForegroundWindow would deactivate the window in front before
	// vetoFocus is asked. A process that may not lock may not make that call either.
	call(lockSetForegroundWindow, lsfwLock)
	w.gioProc = call(setWindowLongPtr, hwnd, gwlpWndProc, windows.NewCallback(w.procedure))
	call(setWindowsHookEx, whCBT, windows.NewCallback(w.vetoFocus), 0, uintptr(windows.GetCurrentThreadId()))
	const small, big, version = 0, 1, 0x30000
	icon := call(createIconFromResourceEx, uintptr(unsafe.Pointer(&iconPNG[0])), uintptr(len(iconPNG)), 1, version, 0, 0, 0)
	call(sendMessage, hwnd, wmSetIcon, small, icon)
	call(sendMessage, hwnd, wmSetIcon, big, icon)
}

// Attach comes after Gio's first frame. If that failed, Gio has posted itself a
// message to close. opened is posted behind it, because it causes further frames,
// and a second frame counts as proof that the window works.
func (w *win32Window) Attach(Handle) { w.post(w.opened) }

// ringWindow returns the first window of Ring's class that matches, in any process, or zero.
func ringWindow(matches func(windows.HWND) bool) (hwnd uintptr) {
	class := windows.StringToUTF16Ptr(AppID)
	for {
		hwnd = call(findWindowEx, 0, hwnd, uintptr(unsafe.Pointer(class)), 0)
		if hwnd == 0 || matches(windows.HWND(hwnd)) {
			return hwnd
		}
	}
}

func isOfThisThread(hwnd windows.HWND) bool {
	thread, _ := windows.GetWindowThreadProcessId(hwnd, nil)
	return thread == windows.GetCurrentThreadId()
}

// frameOf is empty if the window has gone.
func frameOf(hwnd uintptr) image.Rectangle {
	var r windows.Rect
	call(getWindowRect, hwnd, uintptr(unsafe.Pointer(&r)))
	return rectangle(r)
}

// procedure overrules every move that Gio makes while it opens the window.
// lParam is often a small number, which Go's runtime would die of in a pointer.
func (w *win32Window) procedure(hwnd, message, wParam, lParam uintptr) uintptr {
	switch {
	case message == wmApp:
		if len(w.jobs) > 0 {
			(<-w.jobs)()
		}
		return 0
	case (message == wmKeyDown || message == wmSysKeyDown || message == wmChar) && !w.admitsKey(message, lParam):
		return 0
	case message == wmKillFocus:
		w.ownKey = ownKey{}
	case message == wmNCLButtonDown: // the title bar or an edge
		w.opening.Turned()
	case message == wmKeyDown || message == wmKeyUp:
		wParam = keyForGio(wParam)
	case message == wmChar:
		wParam = uintptr(w.characters.forGio(rune(wParam)))
	case message == wmSysCommand && wParam&scMask == scKeyMenu && lParam != ' ':
		return 0 // a lone Alt would hand the keys to a menu that cannot be seen
	case message == wmTimer && wParam == raiseTimer:
		w.raiseAgain()
	case message == wmExitSizeMove:
		w.moved(hwnd)
	case message == wmHotKey:
		w.hotKeyPressed(wParam)
	case message == wmWindowPosChanging && !w.isOpen:
		frame := w.opening.frame()
		pos := *(**windowPos)(unsafe.Pointer(&lParam))
		pos.x, pos.y = int32(frame.Min.X), int32(frame.Min.Y)
		pos.width, pos.height = int32(frame.Dx()), int32(frame.Dy())
		pos.insertAfter = hwndTopmost
		pos.flags = pos.flags&^(swpNoMove|swpNoSize|swpNoZOrder) | swpNoActivate
	}
	return call(callWindowProc, w.gioProc, hwnd, message, wParam, lParam)
}

// moved follows each drag of the window or its edges.
func (w *win32Window) moved(hwnd uintptr) {
	if now := frameOf(hwnd); !now.Empty() {
		w.opening.Moved(monitorOf(now).Area, now.Min)
	}
}

func (w *win32Window) opened() {
	hwnd := w.hwnd.Load()
	call(showWindow, hwnd, windows.SW_SHOWNOACTIVATE) // in a process that was started hidden, Gio's call hides it
	w.isOpen = true
	call(lockSetForegroundWindow, lsfwUnlock)
	switch front := windows.GetForegroundWindow(); {
	case w.isAskedFor.Load():
		w.takeFocus()
	case front == 0 || w.isInFront():
		w.giveFocusBack() // the veto came too late to keep it there
	}
	w.holdShortcut()
	call(setWindowsHookEx, whKeyboard, windows.NewCallback(dropAltEnter), 0, uintptr(windows.GetCurrentThreadId()))
	call(setWindowLongPtr, hwnd, gwlStyle, call(getWindowLongPtr, hwnd, gwlStyle)&^wsMaximizeBox)
	w.raise()
	// Among topmost windows the latest to be activated wins, and fullscreen apps are often topmost.
	call(setWinEventHook, eventSystemForeground, eventSystemForeground, 0, windows.NewCallback(w.frontChanged), 0, 0, 0)
}

// dropAltEnter keeps that key from DXGI, which would make the window fullscreen.
func dropAltEnter(code int32, key, flags uintptr) uintptr {
	const altIsDown, isRelease = 1 << 29, 1 << 31
	if code >= 0 && key == vkReturn && flags&(altIsDown|isRelease) == altIsDown {
		return 1
	}
	return call(callNextHookEx, 0, uintptr(code), key, flags)
}

// post runs job on the window's thread, in turn with its messages. It drops the
// job if there is no window yet, or if many have piled up.
func (w *win32Window) post(job func()) {
	hwnd := w.hwnd.Load()
	if hwnd == 0 {
		return
	}
	select {
	case w.jobs <- job:
		call(postMessage, hwnd, wmApp, 0, 0)
	default:
	}
}

func (w *win32Window) Resize(size image.Point) {
	w.post(func() {
		hwnd := w.hwnd.Load()
		now := frameOf(hwnd)
		if call(isIconic, hwnd) != 0 || now.Empty() {
			return
		}
		frame := w.resizer.frame(monitorOf(now).Area, now.Min, size)
		call(setWindowPos, hwnd, w.place(), uintptr(frame.Min.X), uintptr(frame.Min.Y), uintptr(frame.Dx()), uintptr(frame.Dy()), swpNoActivate)
	})
}

func (w *win32Window) Restore() {
	w.post(func() {
		w.unminimise()
		w.raise()
	})
}

func (w *win32Window) unminimise() {
	if hwnd := w.hwnd.Load(); call(isIconic, hwnd) != 0 {
		call(showWindow, hwnd, windows.SW_SHOWNOACTIVATE)
		w.opening.Reappeared()
	}
}

func (w *win32Window) Close(by Key) {
	if by != 0 {
		defer keepKey(by)()
	}
	if w.isInFront() {
		w.giveFocusBack()
	}
	w.post(w.releaseShortcut)
	call(showWindowAsync, w.hwnd.Load(), windows.SW_HIDE)
}

func (w *win32Window) Focus() {
	w.isAskedFor.Store(true)
	w.post(func() {
		if w.isOpen {
			w.takeFocus()
		}
	})
}

func (*win32Window) Drag() {}
