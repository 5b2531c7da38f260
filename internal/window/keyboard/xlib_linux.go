package keyboard

/*
#cgo pkg-config: x11 xkbcommon
#include <stdint.h>
#include <X11/XKBlib.h>
#include <X11/Xutil.h>
#include <xkbcommon/xkbcommon.h>

extern void *XESetWireToEvent(Display *, int, Bool (*)(Display *, XEvent *, void *));

static Bool drop(Display *display, XEvent *event, void *wire) { return False; }

static void dropKeys(uintptr_t display) {
	XESetWireToEvent((Display *)display, KeyPress, drop);
	XESetWireToEvent((Display *)display, KeyRelease, drop);
}
*/
import "C"

import (
	"image"
	"time"
	"unsafe"
)

// A display is a connection to X11 of the keyboard's own. One goroutine uses it at a time.
type display struct {
	x        *C.Display
	lastType C.int // of an event
}

// A stroke is a key that went down or came up.
type stroke struct {
	symbol, code, state uint32
	released, repeats   bool
	time                time.Duration
	// corner is where the window was on the screen.
	corner image.Point
}

// focus says whether the window has the keyboard.
type focus bool

// keySet has a bit for each key's code. As an event, it lists those that were down as the focus came.
type keySet [32]byte

func (s *keySet) has(code uint32) bool { return s[code/8%32]&(1<<(code%8)) != 0 }
func (s *keySet) add(code uint32)      { s[code/8%32] |= 1 << (code % 8) }
func (s *keySet) remove(code uint32)   { s[code/8%32] &^= 1 << (code % 8) }

func openDisplay() *display {
	C.XInitThreads() // it must precede any use of Xlib, and Gio's use may follow
	if x := C.XOpenDisplay(nil); x != nil {
		return &display{x: x}
	}
	return nil
}

// takeKeys has the window's keys come here, and not to the connection that made it.
func (d *display) takeKeys(from, window uintptr) {
	// Without this, Xorg sends a window's second listener a false release before each press.
	C.XkbSetDetectableAutoRepeat(d.x, C.True, nil)
	C.XSelectInput(d.x, C.Window(window), C.KeyPressMask|C.KeyReleaseMask|C.FocusChangeMask|C.KeymapStateMask)
	d.sync()
	C.dropKeys(C.uintptr_t(from))
}

func (d *display) sync()       { C.XSync(d.x, C.False) }
func (d *display) socket() int { return int(C.XConnectionNumber(d.x)) }
func (d *display) close()      { C.XCloseDisplay(d.x) }

// next returns a stroke, a focus or a keySet, or nil if no more has come.
func (d *display) next() any {
	for C.XPending(d.x) > 0 {
		var event C.XEvent
		C.XNextEvent(d.x, &event)
		e := (*C.XKeyEvent)(unsafe.Pointer(&event))
		followsFocus := d.lastType == C.FocusIn
		d.lastType = e._type
		switch e._type {
		case C.KeymapNotify: // which also follows the pointer's coming
			if followsFocus {
				down := *(*keySet)(unsafe.Pointer(&(*C.XKeymapEvent)(unsafe.Pointer(&event)).key_vector))
				down[0] = 0 // no key has these codes, and Xlib leaves them unset
				return down
			}
		case C.MappingNotify:
			C.XRefreshKeyboardMapping((*C.XMappingEvent)(unsafe.Pointer(&event)))
		case C.FocusIn, C.FocusOut:
			// A grab only borrows the keyboard, as for a volume key or the global shortcut.
			if change := (*C.XFocusChangeEvent)(unsafe.Pointer(&event)); change.mode != C.NotifyGrab && change.detail != C.NotifyPointer {
				return focus(e._type == C.FocusIn)
			}
		case C.KeyPress, C.KeyRelease:
			var symbol C.KeySym
			var unused [8]C.char
			C.XLookupString(e, &unused[0], C.int(len(unused)), &symbol, nil)
			return stroke{
				symbol: uint32(symbol), code: uint32(e.keycode), state: uint32(e.state), released: e._type == C.KeyRelease,
				time: time.Duration(e.time) * time.Millisecond, corner: image.Pt(int(e.x_root-e.x), int(e.y_root-e.y)),
			}
		}
	}
	return nil
}

// character is what a key types in one of the layouts, with Shift for level 1.
func (d *display) character(code uint32, layout, level int) rune {
	return characterOf(uint32(C.XkbKeycodeToKeysym(d.x, C.KeyCode(code), C.int(layout), C.int(level))))
}

func characterOf(symbol uint32) rune { return rune(C.xkb_keysym_to_utf32(C.xkb_keysym_t(symbol))) }

func nameOf(symbol uint32) string {
	var name [64]C.char
	C.xkb_keysym_get_name(C.xkb_keysym_t(symbol), &name[0], C.size_t(len(name)))
	return C.GoString(&name[0])
}
