package desktop

import (
	"image"
	"io"
	"os"
	"slices"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// x11 is a connection of our own, beside Gio's. A failed request means that a
// window or the display has gone, so errors read as "no value".
type x11 struct {
	*xgb.Conn
	root   xproto.Window
	bounds image.Rectangle
	format *pixelFormat
	atoms  map[string]xproto.Atom

	hasMonitors bool
	// isXWayland means that the server sees only some of the desktop's windows
	// and input.
	isXWayland bool

	// jobs run one at a time with the events, on the goroutine that owns window.
	jobs   chan func()
	window *x11Window
}

var atomNames = []string{
	"I3_SOCKET_PATH", "RESOURCE_MANAGER", "_NET_WM_STATE_HIDDEN", "_MOTIF_WM_HINTS", "_NET_ACTIVE_WINDOW", "_NET_CLIENT_LIST", "_NET_CURRENT_DESKTOP",
	"_NET_SUPPORTING_WM_CHECK", "_NET_WM_DESKTOP", "_NET_WM_ICON", "_NET_WM_MOVERESIZE", "_NET_WM_STATE",
	"_NET_WM_STATE_ABOVE", "_NET_WM_STATE_FULLSCREEN", "_NET_WM_STATE_STICKY", "_NET_WM_USER_TIME",
	"_NET_WM_WINDOW_TYPE", "_NET_WM_WINDOW_TYPE_DESKTOP", "_NET_WM_WINDOW_TYPE_NORMAL", "_NET_WORKAREA",
	"_NET_CLIENT_LIST_STACKING", "_NET_WM_NAME", "_NET_WM_PID", "_NET_WM_WINDOW_TYPE_DOCK", "_NET_WM_WINDOW_TYPE_DIALOG", rendererProperty,
}

func connectX11(display string) (Desktop, error) {
	xgb.Logger.SetOutput(io.Discard)
	conn, err := xgb.NewConnDisplay(display)
	if err != nil {
		return nil, err
	}
	screens := xproto.Setup(conn).Roots
	screen := screens[min(conn.DefaultScreen, len(screens)-1)]
	format, err := formatOf(xproto.Setup(conn), screen)
	if err != nil {
		conn.Close()
		return nil, err
	}
	x := &x11{
		Conn: conn, root: screen.Root, bounds: image.Rect(0, 0, int(screen.WidthInPixels), int(screen.HeightInPixels)),
		format: format, atoms: map[string]xproto.Atom{}, jobs: make(chan func(), 64),
	}
	x.jobs <- x.queryServer
	go x.readEvents()
	go x.work()
	return x, nil
}

// queryServer is the first job. A display that has accepted the connection may take its time over it.
func (x *x11) queryServer() {
	// Asking for everything before reading a reply makes it one round trip.
	xwayland, monitors := x.extension("XWAYLAND"), x.extension("XINERAMA")
	var cookies []xproto.InternAtomCookie
	for _, name := range atomNames {
		cookies = append(cookies, xproto.InternAtom(x.Conn, false, uint16(len(name)), name))
	}
	for i, cookie := range cookies {
		if reply, err := cookie.Reply(); err == nil {
			x.atoms[atomNames[i]] = reply.Atom
		}
	}
	x.isXWayland = xwayland() || os.Getenv("WAYLAND_DISPLAY") != "" // older ones lack the extension
	x.hasMonitors = monitors()
}

// extension asks for one, and returns a function that waits to enable it. The
// library's Init functions would write to a map that an early event reads.
func (x *x11) extension(name string) (enable func() (present bool)) {
	cookie := xproto.QueryExtension(x.Conn, uint16(len(name)), name)
	return func() bool {
		reply, err := cookie.Reply()
		if err != nil || !reply.Present {
			return false
		}
		x.ExtLock.Lock()
		defer x.ExtLock.Unlock()
		x.Extensions[name] = reply.MajorOpcode
		return true
	}
}

func (x *x11) readEvents() {
	for {
		event, err := x.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		x.jobs <- func() {
			if x.window != nil {
				x.window.handle(event)
			} else if _, isKey := event.(xproto.KeyPressEvent); isKey { // the one that closed the window
				xproto.UngrabKeyboard(x.Conn, xproto.TimeCurrentTime)
			}
		}
	}
}

func (x *x11) work() {
	for job := range x.jobs {
		job()
	}
}

// post runs job soon. It drops the job if a frozen display has let many pile up.
func (x *x11) post(job func()) {
	select {
	case x.jobs <- job:
	default:
	}
}

// run starts job. The channel closes once the server has carried out its requests.
func (x *x11) run(job func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		x.jobs <- func() {
			job()
			x.Sync()
			close(done)
		}
	}()
	return done
}

func (x *x11) bytes(window xproto.Window, property string) []byte {
	const maxWords = 1 << 16
	reply, err := xproto.GetProperty(x.Conn, false, window, x.atoms[property], xproto.AtomAny, 0, maxWords).Reply()
	if err != nil {
		return nil
	}
	return reply.Value
}

func (x *x11) words(window xproto.Window, property string) (words []uint32) {
	for data := x.bytes(window, property); len(data) >= 4; data = data[4:] {
		words = append(words, xgb.Get32(data))
	}
	return words
}

// word is the first value of a property, or zero.
func (x *x11) word(window xproto.Window, property string) uint32 {
	return append(x.words(window, property), 0)[0]
}

func (x *x11) lists(window xproto.Window, property, atom string) bool {
	return slices.Contains(x.words(window, property), uint32(x.atoms[atom]))
}

func (x *x11) set(window xproto.Window, property, kind xproto.Atom, words ...uint32) {
	data := make([]byte, 4*len(words))
	for i, word := range words {
		xgb.Put32(data[4*i:], word)
	}
	xproto.ChangeProperty(x.Conn, xproto.PropModeReplace, window, property, kind, 32, uint32(len(words)), data)
}

// request asks the window manager to do something with a window.
func (x *x11) request(window xproto.Window, message string, words [5]uint32) {
	event := xproto.ClientMessageEvent{
		Format: 32, Window: window, Type: x.atoms[message], Data: xproto.ClientMessageDataUnionData32New(words[:]),
	}
	const toManager = xproto.EventMaskSubstructureRedirect | xproto.EventMaskSubstructureNotify
	xproto.SendEvent(x.Conn, false, x.root, toManager, string(event.Bytes()))
}

func (x *x11) listen(window xproto.Window, events uint32) {
	xproto.ChangeWindowAttributes(x.Conn, window, xproto.CwEventMask, []uint32{events})
}

func (x *x11) isViewable(window xproto.Window) bool {
	reply, err := xproto.GetWindowAttributes(x.Conn, window).Reply()
	return err == nil && reply.MapState == xproto.MapStateViewable
}

func (x *x11) hasManager() bool { return x.word(x.root, "_NET_SUPPORTING_WM_CHECK") != 0 }

func (x *x11) isI3() bool { return len(x.bytes(x.root, "I3_SOCKET_PATH")) > 0 }
