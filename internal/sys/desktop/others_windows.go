package desktop

import (
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32 = windows.NewLazySystemDLL("kernel32.dll")

	attachConsole    = kernel32.NewProc("AttachConsole")
	freeConsole      = kernel32.NewProc("FreeConsole")
	getConsoleWindow = kernel32.NewProc("GetConsoleWindow")
	enumWindows      = user32.NewProc("EnumWindows")
	getAncestor      = user32.NewProc("GetAncestor")
	getWindowText    = user32.NewProc("GetWindowTextW")
)

const (
	gaRootOwner = 3
	hwndBottom  = 1
)

// WindowsOf prefers the window of the process's console, which tells Windows Terminal's windows apart.
func (win32) WindowsOf(pid int) (found []uint64) {
	if processOf(windows.GetShellWindow()) == pid {
		return nil // Explorer has started many programs, and none is inside it
	}
	if console := consoleOf(pid); isAppWindow(console) {
		return []uint64{uint64(console)}
	}
	for _, window := range topLevelWindows() {
		if processOf(window) == pid && isAppWindow(window) {
			found = append(found, uint64(window))
		}
	}
	return found
}

func processOf(window windows.HWND) int {
	var pid uint32
	_, _ = windows.GetWindowThreadProcessId(window, &pid) // zero is no process
	return int(pid)
}

// consoleLock is held while this process has a console, since it can have only one.
var consoleLock sync.Mutex

// consoleOf is a classic console's own window, or that of the terminal that shows a pseudoconsole.
func consoleOf(pid int) windows.HWND {
	consoleLock.Lock()
	defer consoleLock.Unlock()
	if call(attachConsole, uintptr(pid)) == 0 {
		return 0
	}
	defer call(freeConsole)
	return windows.HWND(call(getAncestor, call(getConsoleWindow), gaRootOwner))
}

// isAppWindow leaves out a hook's hidden console, and a pseudoconsole that no terminal owns, as in VS Code.
func isAppWindow(window windows.HWND) bool {
	var class [64]uint16
	_, _ = windows.GetClassName(window, &class[0], int32(len(class))) // a window that has gone is not visible either
	return windows.IsWindowVisible(window) && windows.UTF16ToString(class[:]) != "PseudoConsoleWindow" &&
		call(getAncestor, uintptr(window), gaRootOwner) == uintptr(window) &&
		call(getWindowLongPtr, uintptr(window), gwlExStyle)&wsExToolWindow == 0
}

// appendWindow is made once, since Go never frees a callback.
var appendWindow = sync.OnceValue(func() uintptr {
	return windows.NewCallback(func(window windows.HWND, list *[]windows.HWND) uintptr {
		*list = append(*list, window)
		return 1
	})
})

// topLevelWindows lists them from the top down.
func topLevelWindows() []windows.HWND {
	list := new([]windows.HWND)
	call(enumWindows, appendWindow(), uintptr(unsafe.Pointer(list)))
	return *list
}

func (win32) Title(window uint64) string {
	var text [512]uint16
	call(getWindowText, uintptr(window), uintptr(unsafe.Pointer(&text[0])), uintptr(len(text)))
	return windows.UTF16ToString(text[:])
}

func (win32) Front() uint64   { return uint64(windows.GetForegroundWindow()) }
func (win32) IsPartial() bool { return false }

// Raise is allowed because this process got the last input.
func (win32) Raise(window uint64) {
	if call(isIconic, uintptr(window)) != 0 {
		call(showWindowAsync, uintptr(window), windows.SW_RESTORE)
	}
	call(setForegroundWindow, uintptr(window))
}

func (w *win32Window) SetBelow(below bool) {
	w.post(func() {
		w.isBelow = below
		w.raise()
	})
}

// place is where the window belongs among the others. At the bottom it is no longer topmost.
func (w *win32Window) place() uintptr {
	if w.isBelow {
		return hwndBottom
	}
	return hwndTopmost
}
