package desktop

import (
	"slices"
	"unicode"
	"unsafe"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// The ids of the window's hot keys.
const (
	shortcutID = iota + 1
	ownHotKeyID
)

func (w *win32Window) holdShortcut() {
	if name := registerShortcut(w.hwnd.Load(), w.opening.shortcut()); name != "" {
		w.opening.ShortcutHeld(name)
	}
}

// registerShortcut names the shortcut that it got, if any. It adds Shift where the keys type
// a character, as AltGr+R does on the US-International layout: to Windows, AltGr is Ctrl+Alt.
func registerShortcut(hwnd uintptr, s config.Shortcut) (name string) {
	s.Shift = s.Shift || typesText(s)
	modifiers := uintptr(maskOf(s, modControl, modAlt, modShift, modWin))
	if s.IsOff || typesText(s) || call(registerHotKey, hwnd, shortcutID, modifiers|modNoRepeat, virtualKey(s)) == 0 {
		return ""
	}
	return s.String()
}

// virtualKey of a letter or a space is that character in upper case.
func virtualKey(s config.Shortcut) uintptr {
	if s.Function > 0 {
		return uintptr(vkF1 + s.Function - 1)
	}
	return uintptr(unicode.ToUpper(s.Char))
}

func (w *win32Window) releaseShortcut() { call(unregisterHotKey, w.hwnd.Load(), shortcutID) }

// typesText reports whether the keys are AltGr and one that it makes type
// something, in any of the person's layouts.
func typesText(s config.Shortcut) bool {
	if !s.Ctrl || !s.Alt || s.Super {
		return false
	}
	const down = 0x80
	state := [256]byte{vkControl: down, vkMenu: down}
	if s.Shift {
		state[vkShift] = down
	}
	var layouts [64]uintptr
	count := uint32(call(getKeyboardLayoutList, uintptr(len(layouts)), uintptr(unsafe.Pointer(&layouts))))
	return slices.ContainsFunc(layouts[:count], func(layout uintptr) bool {
		const keepDeadKeyState = 1 << 2
		var text [8]uint16
		length := int32(call(toUnicodeEx, virtualKey(s), 0, uintptr(unsafe.Pointer(&state)), uintptr(unsafe.Pointer(&text)), uintptr(len(text)), keepDeadKeyState, layout))
		isDeadKey := length < 0
		return isDeadKey || length > 0 && text[0] >= ' '
	})
}

// pressOwnHotKey earns the right to come forward, which Windows gives to the
// program that got the last input. No keyboard has the key, and no other program
// gets the press.
func (w *win32Window) pressOwnHotKey() {
	call(unregisterHotKey, w.hwnd.Load(), ownHotKeyID) // in case the last press never came
	if call(registerHotKey, w.hwnd.Load(), ownHotKeyID, 0, vkF24) != 0 {
		call(keybdEvent, vkF24, 0, 0, 0)
		call(keybdEvent, vkF24, 0, keyEventKeyUp, 0)
	}
}

func (w *win32Window) hotKeyPressed(id uintptr) {
	switch id {
	case shortcutID:
		w.opening.Turned()
		w.comeForward()
	case ownHotKeyID:
		call(unregisterHotKey, w.hwnd.Load(), ownHotKeyID)
		w.comeForward()
	}
}
