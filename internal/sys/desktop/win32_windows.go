package desktop

import (
	"image"

	"golang.org/x/sys/windows"
)

var (
	user32 = windows.NewLazySystemDLL("user32.dll")

	callNextHookEx                = user32.NewProc("CallNextHookEx")
	callWindowProc                = user32.NewProc("CallWindowProcW")
	createIconFromResourceEx      = user32.NewProc("CreateIconFromResourceEx")
	findWindowEx                  = user32.NewProc("FindWindowExW")
	getAsyncKeyState              = user32.NewProc("GetAsyncKeyState")
	getCursorPos                  = user32.NewProc("GetCursorPos")
	getKeyboardLayoutList         = user32.NewProc("GetKeyboardLayoutList")
	getMonitorInfo                = user32.NewProc("GetMonitorInfoW")
	getWindowLongPtr              = user32.NewProc("GetWindowLongPtrW")
	getWindowRect                 = user32.NewProc("GetWindowRect")
	isIconic                      = user32.NewProc("IsIconic")
	keybdEvent                    = user32.NewProc("keybd_event")
	killTimer                     = user32.NewProc("KillTimer")
	lockSetForegroundWindow       = user32.NewProc("LockSetForegroundWindow")
	monitorFromRect               = user32.NewProc("MonitorFromRect")
	postMessage                   = user32.NewProc("PostMessageW")
	registerHotKey                = user32.NewProc("RegisterHotKey")
	sendMessage                   = user32.NewProc("SendMessageW")
	setFocus                      = user32.NewProc("SetFocus")
	setForegroundWindow           = user32.NewProc("SetForegroundWindow")
	setProcessDpiAwarenessContext = user32.NewProc("SetProcessDpiAwarenessContext")
	setTimer                      = user32.NewProc("SetTimer")
	setWindowLongPtr              = user32.NewProc("SetWindowLongPtrW")
	setWindowPos                  = user32.NewProc("SetWindowPos")
	setWindowsHookEx              = user32.NewProc("SetWindowsHookExW")
	setWinEventHook               = user32.NewProc("SetWinEventHook")
	showWindow                    = user32.NewProc("ShowWindow")
	showWindowAsync               = user32.NewProc("ShowWindowAsync")
	toUnicodeEx                   = user32.NewProc("ToUnicodeEx")
	unregisterHotKey              = user32.NewProc("UnregisterHotKey")

	d3d11CreateDevice = windows.NewLazySystemDLL("d3d11.dll").NewProc("D3D11CreateDevice")
	getDpiForMonitor  = windows.NewLazySystemDLL("shcore.dll").NewProc("GetDpiForMonitor")
)

// The names follow winuser.h. ^uintptr(n-1) is -n.
const (
	dpiPerMonitorV2 = ^uintptr(3)
	gwlExStyle      = ^uintptr(19)
	gwlStyle        = ^uintptr(15)
	gwlpWndProc     = ^uintptr(3)
	hwndTopmost     = ^uintptr(0)

	eventSystemForeground   = 3
	hcbtActivate            = 5
	hcbtSetFocus            = 9
	keyIsDown               = 0x8000
	keyEventKeyUp           = 2
	lsfwLock                = 1
	lsfwUnlock              = 2
	modAlt                  = 1
	modControl              = 2
	modShift                = 4
	modWin                  = 8
	modNoRepeat             = 0x4000
	monitorDefaultToNearest = 2
	scKeyMenu               = 0xF100
	scMask                  = 0xFFF0
	swpNoSize               = 0x01
	swpNoMove               = 0x02
	swpNoZOrder             = 0x04
	swpNoActivate           = 0x10
	vkLeftButton            = 0x01
	vkReturn                = 0x0D
	vkShift                 = 0x10
	vkControl               = 0x11
	vkMenu                  = 0x12
	vkF1                    = 0x70
	vkF24                   = 0x87
	whCBT                   = 5
	whKeyboard              = 2
	wmApp                   = 0x8000
	wmKeyDown               = 0x100
	wmKillFocus             = 0x08
	wmNCLButtonDown         = 0xA1
	wmSysKeyDown            = 0x104
	wmKeyUp                 = 0x101
	wmChar                  = 0x102
	wmExitSizeMove          = 0x232
	wmHotKey                = 0x312
	wmSetIcon               = 0x80
	wmSysCommand            = 0x112
	wmTimer                 = 0x113
	wmWindowPosChanging     = 0x46
	wsExToolWindow          = 0x80
	wsExTopmost             = 0x08
	wsMaximizeBox           = 0x10000
)

type windowPos struct {
	window, insertAfter uintptr
	x, y, width, height int32
	flags               uint32
}

type monitorInfo struct {
	size          uint32
	monitor, work windows.Rect
	flags         uint32
}

// call returns zero if the function fails, or if this Windows lacks it.
//
//go:uintptrescapes
func call(proc *windows.LazyProc, args ...uintptr) uintptr {
	if proc.Find() != nil {
		return 0
	}
	result, _, _ := proc.Call(args...)
	return result
}

func rectangle(r windows.Rect) image.Rectangle {
	return image.Rect(int(r.Left), int(r.Top), int(r.Right), int(r.Bottom))
}
