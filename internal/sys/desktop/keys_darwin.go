package desktop

import (
	"time"

	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// method returns a way to call a method that takes an event, even once Ring has replaced it.
func method(class, name string) func(receiver, event objc.ID) {
	selector := objc.RegisterName(name)
	code := function[func(objc.Class, objc.SEL) uintptr]("class_getMethodImplementation")(objc.GetClass(class), selector)
	return func(receiver, event objc.ID) {
		purego.SyscallN(code, uintptr(receiver), uintptr(selector), uintptr(event))
	}
}

// pressed is the key that went down in the window, until it comes up. It belongs to the main thread.
var pressed ownKey

// watchInput adds what Gio does not pass on: a key's place, its release while ⌘ is down, and a click on the title bar.
func watchInput() {
	const keyUp, command, shiftControlOptionCommand = 11, 1 << 20, 0xF << 17
	keyDown, mouseDown, sendEvent := method("GioView", "keyDown:"), method("GioView", "mouseDown:"), method("NSApplication", "sendEvent:")
	define("GioView", "keyDown:", "v@:@", func(view objc.ID, _ objc.SEL, event objc.ID) {
		code := get[uint16](event, "keyCode")
		if pressed.admits(int(code), get[bool](event, "isARepeat")) {
			characters := get[string](send(event, "charactersIgnoringModifiers"), "UTF8String")
			notePlace(characters, code, get[uint](event, "modifierFlags")&shiftControlOptionCommand == 0)
			keyDown(view, event)
		}
	})
	define("NSApplication", "sendEvent:", "v@:@", func(app objc.ID, _ objc.SEL, event objc.ID) {
		isKeyUp := get[uint](event, "type") == keyUp
		if isKeyUp && pressed.code == int(get[uint16](event, "keyCode")) {
			pressed = ownKey{}
		}
		if isKeyUp && get[uint](event, "modifierFlags")&command != 0 { // which the application would drop
			send(send(app, "keyWindow"), "sendEvent:", event)
		} else {
			sendEvent(app, event)
		}
	})
	define("GioView", "mouseDown:", "v@:@", func(view objc.ID, _ objc.SEL, event objc.ID) {
		const titleBar = 42 // points, at the usual size of text
		at := get[point](event, "locationInWindow")
		if current != nil && at.Y > get[rect](view, "frame").Height-titleBar {
			current.opening.Turned()
		}
		mouseDown(view, event)
	})
}

// awaitRelease waits for the key that is down in the window to come up, or for another to be pressed.
// Without the person's permission, macOS tells of a key only to the window that has the keyboard.
func (w *appKitWindow) awaitRelease() {
	var held ownKey
	await(func() { held = pressed })
	for isHeld := held.isSet; isHeld; time.Sleep(keyPoll) {
		await(func() { isHeld = pressed == held && get[bool](w.window(), "isKeyWindow") })
	}
}

// keepKey makes a key a hot key, so that no window gets it. finish waits until it can no longer be doubled, and frees it.
func keepKey(k Key) (finish func()) {
	code, isNamed := map[Key]uint16{Enter: 0x24, KeypadEnter: 0x4C, Escape: 0x35}[k]
	var hotKeys []uintptr
	await(func() {
		if !loadCarbon() {
			return
		}
		if !isNamed {
			code = keyFor(config.Shortcut{Char: rune(k)})
		}
		for _, held := range []config.Shortcut{{}, {Shift: true}, {Super: true}, {Super: true, Shift: true}} {
			hotKeys = append(hotKeys, registerKey(code, held))
		}
	})
	return func() {
		time.Sleep(doublePress)
		await(func() {
			for _, hotKey := range hotKeys {
				unregisterHotKey(hotKey)
			}
		})
	}
}
