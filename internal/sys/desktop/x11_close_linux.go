package desktop

import (
	"slices"
	"time"

	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

func (w *x11Window) Close(by Key) {
	closed := make(chan struct{})
	alive := make(chan struct{}, 1)
	go func() {
		defer close(closed)
		if by == 0 {
			<-w.run(w.hide)
		} else {
			w.hideKeeping(by, alive)
		}
	}()
	for {
		select {
		case <-alive:
		case <-closed:
			return
		case <-time.After(connectTimeout): // a frozen display must not keep the process alive
			return
		}
	}
}

func (w *x11Window) hide() {
	w.releaseShortcut()
	if w.previous != 0 && w.active() == w.id {
		w.giveFocusBack()
	}
	xproto.UnmapWindow(w.Conn, w.id)
	w.window = nil
}

// hideKeeping tells alive of each reply from the display.
func (w *x11Window) hideKeeping(by Key, alive chan<- struct{}) {
	keys := w.keymap()
	held := w.findShortcut(config.Shortcut{Ctrl: true, Alt: true, Shift: true, Char: symbolOf(by)}, &keys)
	held.locks, held.modifiers = held.locks|held.modifiers, 0 // they may come up before the key does
	modifiers, _ := xproto.GetModifierMapping(w.Conn).Reply()
	keysDown := func() (down []int) {
		state, err := xproto.QueryKeymap(w.Conn).Reply()
		for code := 0; err == nil && modifiers != nil && code < 8*len(state.Keys); code++ {
			if state.Keys[code/8]&(1<<(code%8)) != 0 && !slices.Contains(modifiers.Keycodes, xproto.Keycode(code)) {
				down = append(down, code)
			}
		}
		select {
		case alive <- struct{}{}:
		default:
		}
		return down
	}
	if w.isXWayland { // where only a window that has the keyboard can keep a key from others
		outlastKey(int(held.key), keysDown)
		<-w.run(w.hide)
		return
	}
	<-w.run(func() {
		for _, state := range held.states() { // each press stops the keyboard until readEvents has dropped it
			xproto.GrabKey(w.Conn, false, w.root, state, held.key, xproto.GrabModeAsync, xproto.GrabModeSync)
		}
		w.hide()
	})
	outlastKey(int(held.key), keysDown)
	<-w.run(func() { xproto.UngrabKey(w.Conn, held.key, w.root, xproto.ModMaskAny) })
}

func symbolOf(k Key) rune {
	switch k {
	case KeypadEnter:
		return 0xff8d
	case Enter, Escape:
		return 0xff00 + rune(k)
	}
	return rune(k)
}
