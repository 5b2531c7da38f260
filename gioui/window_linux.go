package gioui

import (
	"os"

	"gioui.org/app"

	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/internal/window/keyboard"
)

func handle(e app.ViewEvent) desktop.Handle {
	view, _ := e.(app.X11ViewEvent) // Wayland has no use for one
	return desktop.Handle{Display: uintptr(view.Display), Window: view.Window}
}

// windowKeys reads the keys on X11. On Wayland that is left to Gio.
type windowKeys struct{ x11 *keyboard.Keyboard }

func (k *windowKeys) open(wake func()) {
	if os.Getenv("DISPLAY") != "" {
		k.x11 = keyboard.Open(wake)
	}
}

func (k *windowKeys) attach(h desktop.Handle) {
	if k.x11 != nil && h.Display != 0 {
		k.x11.Attach(h.Display, h.Window)
	}
}

func (k *windowKeys) close() {
	if k.x11 != nil {
		k.x11.Close()
	}
}

func (k *windowKeys) keyboard() Keyboard {
	if k.x11 == nil || !k.x11.IsAttached() {
		return nil
	}
	return k.x11
}
