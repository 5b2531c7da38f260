package desktop

import (
	"slices"

	"github.com/jezek/xgb/xproto"
)

// A keymap lists the symbols of each key, by keycode. The first two are those of
// the first layout, without and with Shift, and the next two the second layout's.
type keymap [256][]xproto.Keysym

func (k *keymap) has(key xproto.Keycode, symbols ...xproto.Keysym) bool {
	return slices.ContainsFunc(k[key], func(s xproto.Keysym) bool { return slices.Contains(symbols, s) })
}

// keymap is empty if the display has gone.
func (x *x11) keymap() (keys keymap) {
	setup := xproto.Setup(x.Conn)
	if reply, err := xproto.GetKeyboardMapping(x.Conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply(); err == nil {
		copy(keys[setup.MinKeycode:], slices.Collect(slices.Chunk(reply.Keysyms, max(1, int(reply.KeysymsPerKeycode)))))
	}
	return keys
}

// readKeymap runs at first and whenever the keyboard's layout changes.
func (w *x11Window) readKeymap() {
	keys := w.keymap()
	w.holdShortcut(&keys)
}
