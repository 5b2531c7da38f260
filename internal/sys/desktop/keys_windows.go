package desktop

import (
	"runtime"
	"unicode"
)

// Windows' codes of the keys that Gio has no name for, and of those that stand in for them.
const (
	virtualInsert, virtualMenu         = 0x2D, 0x5D
	virtualF11, virtualF12, virtualF13 = 0x7A, 0x7B, 0x7C
)

// keyForGio passes Insert and the menu key through Gio as F11 and F12, which Ring has no use for.
func keyForGio(code uintptr) uintptr {
	switch code {
	case virtualInsert:
		return virtualF11
	case virtualMenu:
		return virtualF12
	case virtualF11, virtualF12:
		return virtualF13
	}
	return code
}

// admitsKey drops the repeats, and the text, of a key that was down before the window had the keyboard.
func (w *win32Window) admitsKey(message, details uintptr) bool {
	const scanCode, wasDown = 0x1FF << 16, 1 << 30
	if message == wmChar { // one that an input method or a program sends has no key of its own
		return details&wasDown == 0 || w.ownKey.isSet
	}
	return w.ownKey.admits(int(details&scanCode), details&wasDown != 0)
}

// keepKey makes a key this thread's hot key, so that no window gets it. finish waits for outlastKey, and frees it.
func keepKey(k Key) (finish func()) {
	if k == KeypadEnter {
		k = Enter
	}
	code := uintptr(unicode.ToUpper(rune(k)))
	const anyModifiers = modAlt | modControl | modShift // they may come up before the key does
	runtime.LockOSThread()
	for modifiers := range uintptr(anyModifiers + 1) {
		call(registerHotKey, 0, modifiers, modifiers, code)
	}
	return func() {
		defer runtime.UnlockOSThread()
		outlastKey(int(code), keysDown)
		for id := range uintptr(anyModifiers + 1) {
			call(unregisterHotKey, 0, id)
		}
	}
}

func keysDown() (down []int) {
	const firstKey, leftShift, rightAlt, lastKey = 0x08, 0xA0, 0xA5, 0xE2
	for code := firstKey; code <= lastKey; code++ {
		isModifier := vkShift <= code && code <= vkMenu || leftShift <= code && code <= rightAlt
		if !isModifier && call(getAsyncKeyState, uintptr(code))&keyIsDown != 0 {
			down = append(down, code)
		}
	}
	return down
}
