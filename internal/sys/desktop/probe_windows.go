package desktop

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"sync/atomic"
	"unicode/utf16"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
)

// win32Probe's backdrop comes to the front in the way that Ring's window does.
type win32Probe struct {
	backdrop     win32Window
	keys, losses atomic.Int32
	// saved is nil unless the clipboard is borrowed.
	saved []clipFormat
}

// Probe runs serve with the desktop.
func Probe(serve func(probe.Desktop)) { serve(&win32Probe{}) }

// AcceptProbeKeys has nothing to do where the probe can press keys by itself.
func AcceptProbeKeys() {}

// callUser is for functions that only the probe needs.
//
//go:uintptrescapes
func callUser(name string, args ...uintptr) uintptr { return call(user32.NewProc(name), args...) }

func (*win32Probe) Describe() probe.Description {
	v := windows.RtlGetVersion()
	name := fmt.Sprintf("Windows %d.%d.%d", v.MajorVersion, v.MinorVersion, v.BuildNumber)
	if windows.NewLazySystemDLL("ntdll.dll").NewProc("wine_get_version").Find() == nil {
		name += " under Wine"
	}
	return probe.Description{Name: name}
}

func (p *win32Probe) OpenBackdrop() error {
	created := make(chan bool)
	go p.runBackdrop(created)
	if !<-created {
		return errors.New("the window could not be created")
	}
	return nil
}

// runBackdrop uses the system's class for labels, which draws the notice.
func (p *win32Probe) runBackdrop(created chan<- bool) {
	runtime.LockOSThread()
	const popup, centred, takesClicks = 0x80000000, 0x1, 0x100
	const wmKillFocus = 0x8
	screen := screenOf(cursorPixel())
	hwnd := callUser("CreateWindowExW", 0, uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("STATIC"))), uintptr(unsafe.Pointer(windows.StringToUTF16Ptr(probe.Notice))),
		popup|centred|takesClicks, uintptr(screen.Min.X), uintptr(screen.Min.Y), uintptr(screen.Dx()), uintptr(screen.Dy()), 0, 0, 0, 0)
	p.backdrop.hwnd.Store(hwnd)
	p.backdrop.previous.Store(uintptr(windows.GetForegroundWindow()))
	created <- hwnd != 0
	if hwnd == 0 {
		return
	}
	var labelProc uintptr
	labelProc = call(setWindowLongPtr, hwnd, gwlpWndProc, windows.NewCallback(func(hwnd, message, wParam, lParam uintptr) uintptr {
		switch message {
		case wmKeyDown:
			if wParam != vkF24 {
				p.keys.Add(1)
			}
		case wmKillFocus:
			p.losses.Add(1)
		case wmApp:
			p.hideBackdrop()
		case wmHotKey:
			p.backdrop.hotKeyPressed(wParam)
		}
		return call(callWindowProc, labelProc, hwnd, message, wParam, lParam)
	}))
	call(showWindow, hwnd, windows.SW_SHOW)
	p.backdrop.takeFocus()
	var message [8]uintptr // has room for a MSG
	for int32(callUser("GetMessageW", uintptr(unsafe.Pointer(&message)), 0, 0, 0)) > 0 {
		callUser("DispatchMessageW", uintptr(unsafe.Pointer(&message)))
	}
}

// screenOf is the whole of the nearest monitor.
func screenOf(frame image.Rectangle) image.Rectangle {
	_, info := nearestMonitor(frame)
	return rectangle(info.monitor)
}

// windowOf returns the window that one of Ring's processes shows, or zero.
func windowOf(pid int) uintptr {
	return ringWindow(func(hwnd windows.HWND) bool { return processOf(hwnd) == pid && windows.IsWindowVisible(hwnd) })
}

func (p *win32Probe) Look(pid int) probe.View {
	view := probe.View{Keyboard: p.holder(pid), Keys: int(p.keys.Load()), Losses: int(p.losses.Load())}
	backdrop := p.backdrop.hwnd.Load()
	view.IsFullscreen = windows.IsWindowVisible(windows.HWND(backdrop)) && frameOf(backdrop) == screenOf(frameOf(backdrop))
	hwnd := windowOf(pid)
	frame := frameOf(hwnd)
	if frame.Empty() {
		return view
	}
	centre := frame.Min.Add(frame.Size().Div(2))
	inFront := callUser("WindowFromPoint", uintptr(uint64(uint32(centre.X))|uint64(uint32(centre.Y))<<32)) // a POINT goes in one register
	view.IsOpen = true
	view.IsOnScreen = frame.In(screenOf(frame))
	view.IsOnTop = inFront == hwnd && call(getWindowLongPtr, hwnd, gwlExStyle)&wsExTopmost != 0
	view.IsBlank = view.IsOnTop && isBlank(frame.Inset(12)) // corners are rounded
	return view
}

// isBlank reports whether that part of the screen has only one colour.
func isBlank(area image.Rectangle) bool {
	const sourceCopy, pixelSize = 0xCC0020, 4
	gdi := windows.NewLazySystemDLL("gdi32.dll").NewProc
	width, height := uintptr(area.Dx()), uintptr(area.Dy())
	screen := callUser("GetDC", 0)
	defer callUser("ReleaseDC", 0, screen)
	bitmap := call(gdi("CreateCompatibleBitmap"), screen, width, height)
	defer call(gdi("DeleteObject"), bitmap)
	memory := call(gdi("CreateCompatibleDC"), screen)
	call(gdi("SelectObject"), memory, bitmap)
	call(gdi("BitBlt"), memory, 0, 0, width, height, screen, uintptr(area.Min.X), uintptr(area.Min.Y), sourceCopy)
	call(gdi("DeleteDC"), memory)
	pixels := make([]byte, (width*height+1)*pixelSize)
	length := uint32(call(gdi("GetBitmapBits"), bitmap, uintptr(len(pixels)), uintptr(unsafe.Pointer(&pixels[0]))))
	return bytes.HasPrefix(pixels[:length], pixels[min(pixelSize, length):length])
}

func (p *win32Probe) holder(pid int) probe.Holder {
	front := windows.GUIThreadInfo{Size: uint32(unsafe.Sizeof(windows.GUIThreadInfo{}))}
	switch err := windows.GetGUIThreadInfo(0, &front); {
	case err != nil || front.Focus == 0:
		return probe.Nobody
	case uintptr(front.Focus) == p.backdrop.hwnd.Load():
		return probe.Backdrop
	case processOf(front.Focus) == pid && pid != 0:
		return probe.Ring
	}
	return probe.Stranger
}

// A keyInput is an INPUT that holds a KEYBDINPUT, padded to the size of a MOUSEINPUT.
type keyInput struct {
	kind        uintptr
	key, scan   uint16
	flags, time uint32
	extra       uintptr
	_           [8]byte
}

func (p *win32Probe) Press(key probe.Key, to probe.Holder, pid int) (probe.Holder, error) {
	const leftWindows, rightWindows = 0x5B, 0x5C
	for _, modifier := range []uintptr{vkShift, vkControl, vkMenu, leftWindows, rightWindows} {
		if call(getAsyncKeyState, modifier)&keyIsDown != 0 {
			return to, errors.New("a modifier key is down")
		}
	}
	inputs := inputsFor(key)
	if holder := p.holder(pid); holder != to {
		return holder, nil
	}
	if callUser("SendInput", uintptr(len(inputs)), uintptr(unsafe.Pointer(&inputs[0])), unsafe.Sizeof(inputs[0])) == 0 {
		return to, errors.New("the system refused the key")
	}
	return to, nil
}

// inputsFor sends a character as such, so that no layout or input method changes it.
func inputsFor(key probe.Key) (inputs []keyInput) {
	const keyboard, unicode, vkDown = 1, 4, 0x28
	codes, isNamed := map[probe.Key][]uint16{probe.Enter: {vkReturn}, probe.CtrlEnter: {vkControl, vkReturn}, probe.Down: {vkDown}, probe.Paste: {vkControl, 'V'}}[key]
	if !isNamed {
		for _, unit := range utf16.Encode([]rune(key)) {
			inputs = append(inputs, keyInput{kind: keyboard, scan: unit, flags: unicode}, keyInput{kind: keyboard, scan: unit, flags: unicode | keyEventKeyUp})
		}
	}
	for _, code := range codes {
		inputs = append(inputs, keyInput{kind: keyboard, key: code})
	}
	for _, code := range slices.Backward(codes) {
		inputs = append(inputs, keyInput{kind: keyboard, key: code, flags: keyEventKeyUp})
	}
	return inputs
}

func (*win32Probe) IsShortcutHeld() bool {
	runtime.LockOSThread() // a hot key with no window belongs to its thread
	defer runtime.UnlockOSThread()
	defer call(unregisterHotKey, 0, shortcutID)
	return registerShortcut(0, config.UsualShortcut) == ""
}

func (p *win32Probe) Close() { call(sendMessage, p.backdrop.hwnd.Load(), wmApp, 0, 0) }

// hideBackdrop runs on the backdrop's thread, which is the one that has the keyboard to give.
func (p *win32Probe) hideBackdrop() {
	if p.backdrop.isInFront() || windows.GetForegroundWindow() == 0 {
		p.backdrop.giveFocusBack()
	}
	call(showWindow, p.backdrop.hwnd.Load(), windows.SW_HIDE)
}
