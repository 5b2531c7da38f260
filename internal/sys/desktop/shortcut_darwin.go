package desktop

import (
	"strings"
	"unicode"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// carbon has the one way to hold a global shortcut that needs no permission.
const carbon = "/System/Library/Frameworks/Carbon.framework/Carbon"

// holdShortcut must be called on the main thread.
func (w *appKitWindow) holdShortcut() {
	s := w.opening.shortcut()
	if s.IsOff {
		return
	}
	w.hotKey = registerHotKey(s)
	if w.hotKey == 0 {
		return
	}
	const keyboardEvents, hotKeyPressed = 'k'<<24 | 'e'<<16 | 'y'<<8 | 'b', 5
	install := function[func(target, handler uintptr, count uint, kinds *[2]uint32, data, installed uintptr) int32]("InstallEventHandler")
	handler := purego.NewCallback(func(_, _, _ uintptr) uintptr {
		if w.hotKey != 0 { // else it is the key that has closed the window
			w.opening.Turned()
			w.takeFocus()
		}
		return 0
	})
	if install(eventDispatcher(), handler, 1, &[2]uint32{keyboardEvents, hotKeyPressed}, 0, 0) != 0 {
		w.releaseShortcut()
		return
	}
	w.opening.ShortcutHeld(s.String())
}

func (w *appKitWindow) releaseShortcut() {
	unregisterHotKey(w.hotKey)
	w.hotKey = 0
}

func eventDispatcher() uintptr { return function[func() uintptr]("GetEventDispatcherTarget")() }

func loadCarbon() bool {
	_, err := purego.Dlopen(carbon, purego.RTLD_LAZY|purego.RTLD_GLOBAL)
	return err == nil
}

// registerHotKey returns zero if the shortcut cannot be had.
func registerHotKey(s config.Shortcut) (hotKey uintptr) {
	if !loadCarbon() {
		return 0
	}
	return registerKey(keyFor(s), s)
}

// registerKey takes only the modifiers from s.
func registerKey(code uint16, s config.Shortcut) (hotKey uintptr) {
	const (
		command, shift, option, control = 1 << 8, 1 << 9, 1 << 11, 1 << 12
		// An EventHotKeyID is a signature and a number, passed in one register.
		id = 1<<32 | 'r'<<24 | 'i'<<16 | 'n'<<8 | 'g'
		// Without this, macOS would not say that another program has the shortcut.
		exclusive = 1
	)
	register := function[func(key, modifiers uint32, id uint64, target uintptr, options uint32, hotKey *uintptr) int32]("RegisterEventHotKey")
	if register(uint32(code), maskOf(s, control, option, shift, command), id, eventDispatcher(), exclusive, &hotKey) != 0 {
		return 0
	}
	return hotKey
}

func unregisterHotKey(hotKey uintptr) {
	if hotKey != 0 {
		function[func(hotKey uintptr) int32]("UnregisterEventHotKey")(hotKey)
	}
}

var functionKeys = [...]uint16{0x7A, 0x78, 0x63, 0x76, 0x60, 0x61, 0x62, 0x64, 0x65, 0x6D, 0x67, 0x6F}

// keyFor is the shortcut's key in the Latin layout that was used last.
func keyFor(s config.Shortcut) uint16 {
	const keys, keyDown, noDeadKeys = 128, 0, 1
	if s.Function > 0 {
		return functionKeys[s.Function-1]
	}
	onUSKeyboard := uint16(strings.LastIndexByte(macKeys, byte(unicode.ToUpper(s.Char))))
	source := function[func() objc.ID]("TISCopyCurrentASCIICapableKeyboardLayoutInputSource")()
	if source == 0 {
		return onUSKeyboard
	}
	defer send(source, "release")
	data := function[func(source, property objc.ID) objc.ID]("TISGetInputSourceProperty")(source, variable[objc.ID]("kTISPropertyUnicodeKeyLayoutData"))
	layout := get[uintptr](data, "bytes")
	keyboard := uint32(function[func() uint8]("LMGetKbdType")())
	translate := function[func(layout uintptr, key, action uint16, modifiers, keyboard, options uint32, dead *uint32, room uint, length *uint, text *uint16) int32]("UCKeyTranslate")
	for key := uint16(0); key < keys && layout != 0; key++ {
		var dead uint32
		var length uint
		var text uint16
		if translate(layout, key, keyDown, 0, keyboard, noDeadKeys, &dead, 1, &length, &text) == 0 && rune(text) == s.Char {
			return key
		}
	}
	return onUSKeyboard
}
