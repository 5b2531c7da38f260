package desktop

import (
	"cmp"
	"strings"

	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// An x11Shortcut is the global shortcut on one keyboard.
type x11Shortcut struct {
	key       xproto.Keycode
	modifiers uint16
	// locks are the modifiers that make no difference, such as Caps Lock.
	locks uint16
}

// holdShortcut takes the shortcut from all other windows, unless another program has.
func (w *x11Window) holdShortcut(keys *keymap) {
	if w.isXWayland {
		return // it would work only while another X11 window has the focus
	}
	chosen := w.opening.shortcut()
	if chosen.IsOff {
		return
	}
	wanted := w.findShortcut(chosen, keys)
	if wanted == w.shortcut {
		return
	}
	w.releaseShortcut()
	w.shortcut = wanted
	var grabs []xproto.GrabKeyCookie
	for _, state := range wanted.states() {
		grabs = append(grabs, xproto.GrabKeyChecked(w.Conn, false, w.root, state, wanted.key, xproto.GrabModeAsync, xproto.GrabModeAsync))
	}
	name := chosen.String()
	for _, grab := range grabs {
		if grab.Check() != nil {
			w.releaseShortcut()
			name = ""
		}
	}
	w.opening.ShortcutHeld(name)
}

func (w *x11Window) releaseShortcut() {
	if w.shortcut != (x11Shortcut{}) {
		xproto.UngrabKey(w.Conn, w.shortcut.key, w.root, xproto.ModMaskAny)
		w.shortcut = x11Shortcut{}
	}
}

func (x *x11) findShortcut(s config.Shortcut, keys *keymap) x11Shortcut {
	const leftAlt, leftSuper, numLock, scrollLock = 0xffe9, 0xffeb, 0xff7f, 0xff14
	var alt, super, locks uint16
	if reply, err := xproto.GetModifierMapping(x.Conn).Reply(); err == nil {
		for i, key := range reply.Keycodes {
			modifier := uint16(1) << (i / int(reply.KeycodesPerModifier))
			if keys.has(key, leftAlt) {
				alt = cmp.Or(alt, modifier)
			}
			if keys.has(key, leftSuper) {
				super = cmp.Or(super, modifier)
			}
			if keys.has(key, numLock, scrollLock) {
				locks |= modifier
			}
		}
	}
	modifiers := uint16(maskOf(s, xproto.ModMaskControl, uint32(cmp.Or(alt, xproto.ModMask1)), xproto.ModMaskShift, uint32(cmp.Or(super, xproto.ModMask4))))
	return x11Shortcut{key: keys.keyFor(s), modifiers: modifiers, locks: (locks | xproto.ModMaskLock) &^ modifiers}
}

// usKeys has each letter of a US keyboard at its keycode.
const usKeys = "........................qwertyuiop....asdfghjkl.....zxcvbnm...... "

// keyFor is the key that has the shortcut's symbol in the first layout, or else in
// the second. Where neither is Latin, it is the key that has it on a US keyboard.
func (k *keymap) keyFor(s config.Shortcut) xproto.Keycode {
	const firstLayout, secondLayout, f1, f1Key = 0, 2, 0xffbe, 67
	symbol := xproto.Keysym(s.Char)
	onUSKeyboard := strings.IndexRune(usKeys, s.Char)
	if s.Function > 0 {
		symbol = xproto.Keysym(f1 + s.Function - 1)
		onUSKeyboard = f1Key + s.Function - 1
	}
	for _, column := range []int{firstLayout, secondLayout} {
		for key, symbols := range k {
			if column < len(symbols) && symbols[column] == symbol {
				return xproto.Keycode(key)
			}
		}
	}
	return xproto.Keycode(onUSKeyboard)
}

// states are the modifiers with each combination of the locks: X11 matches them exactly.
func (s x11Shortcut) states() (states []uint16) {
	for locked := range s.locks + 1 {
		if locked&^s.locks == 0 {
			states = append(states, s.modifiers|locked)
		}
	}
	return states
}
