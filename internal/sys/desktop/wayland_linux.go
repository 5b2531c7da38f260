package desktop

import (
	"encoding/binary"
	"image"
	"net"
	"os"
	"path/filepath"
	"time"
)

// GraphicsRemedy says what to do when nothing can be drawn.
const GraphicsRemedy = "Install XWayland, or the EGL and OpenGL ES drivers (on Debian and Ubuntu: libegl-mesa0, libgles2 and libgl1-mesa-dri)"

// wayland is a compositor without XWayland. It alone decides where a window
// goes and what has the focus, so there is nothing to add to Gio.
type wayland struct{}

func connectWayland(socket string) (Desktop, error) {
	if !filepath.IsAbs(socket) {
		socket = filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), socket)
	}
	conn, err := net.Dial("unix", socket)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	// A compositor that is alive replies to wl_display.sync.
	const display, sizeAndOpcode, callback = 1, 12 << 16, 2
	if err := binary.Write(conn, binary.NativeEndian, []uint32{display, sizeAndOpcode, callback}); err != nil {
		return nil, err
	}
	_, err = conn.Read(make([]byte, 64))
	return wayland{}, err
}

// Monitor assumes a small laptop: a client is not told where its window will go.
// The size is fixed because Gio resizes its buffer only when the compositor asks.
func (wayland) Monitor() Monitor {
	return Monitor{Area: image.Rect(0, 0, 1366, 768), Scale: 1, FixedSize: true, HoldsNoShortcut: true}
}

func (wayland) CheckGraphics() error    { return nil }
func (wayland) AwaitScreen()            {}
func (w wayland) Expect(Opening) Window { return w }
func (wayland) Configuring()            {}
func (wayland) Attach(Handle)           {}
func (wayland) Resize(image.Point)      {}
func (wayland) Restore()                {}
func (wayland) Focus()                  {}
func (wayland) Drag()                   {}

// Close can only keep the window, and so all keys, for a moment. A key that is
// still down after that does not repeat in the next window.
func (wayland) Close(by Key) {
	if by != 0 {
		time.Sleep(doublePress)
	}
}
