package desktop

import (
	"github.com/ebitengine/purego"
	"github.com/ebitengine/purego/objc"
)

// watchKeys notes the place of each key, which Gio does not pass on.
func watchKeys() {
	implementation := function[func(objc.Class, objc.SEL) uintptr]("class_getMethodImplementation")
	gios := implementation(objc.GetClass("GioView"), objc.RegisterName("keyDown:"))
	define("GioView", "keyDown:", "v@:@", func(view objc.ID, selector objc.SEL, event objc.ID) {
		const shiftControlOptionCommand = 0xF << 17
		characters := get[string](send(event, "charactersIgnoringModifiers"), "UTF8String")
		notePlace(characters, get[uint16](event, "keyCode"), get[uint](event, "modifierFlags")&shiftControlOptionCommand == 0)
		purego.SyscallN(gios, uintptr(view), uintptr(selector), uintptr(event))
	})
}
