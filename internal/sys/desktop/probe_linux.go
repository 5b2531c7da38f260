package desktop

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"sync/atomic"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/res"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
)

// x11Probe has a connection to itself. With none, it can only describe the desktop.
type x11Probe struct {
	*x11
	description  probe.Description
	backdrop     xproto.Window
	pen          xproto.Gcontext
	keys, losses atomic.Int32
	clipboard    *selection
	// saved is nil unless the clipboard is borrowed.
	saved contents
}

// Probe runs serve with the desktop that Connect would choose.
func Probe(serve func(probe.Desktop)) {
	p := &x11Probe{}
	p.description.Name = "Wayland " + os.Getenv("XDG_CURRENT_DESKTOP")
	p.description.Limit = "Wayland lets no program see other windows or type into them"
	xgb.Logger.SetOutput(io.Discard)
	conn, err := xgb.NewConn()
	if err == nil {
		p.clipboard, err = openSelection(os.Getenv("DISPLAY"), "CLIPBOARD")
	}
	if err == nil {
		p.connect(conn)
	}
	serve(p)
}

// AcceptProbeKeys has nothing to do where the probe can press keys by itself.
func AcceptProbeKeys() {}

func (p *x11Probe) connect(conn *xgb.Conn) {
	screen := xproto.Setup(conn).DefaultScreen(conn)
	p.x11 = &x11{Conn: conn, root: screen.Root, bounds: rectangle[int16](0, 0, screen.WidthInPixels, screen.HeightInPixels), atoms: map[string]xproto.Atom{}}
	p.queryServer()
	if p.isXWayland {
		p.description.Name += ", with XWayland"
		return
	}
	manager := p.bytes(xproto.Window(p.word(p.root, "_NET_SUPPORTING_WM_CHECK")), "_NET_WM_NAME")
	p.description = probe.Description{Name: "X11 with " + cmp.Or(string(manager), "no window manager")}
	p.createBackdrop(screen.WhitePixel)
	switch {
	case !p.extension("XTEST")() || !p.extension("X-Resource")():
		p.description.Limit = "the X server lacks the XTEST or X-Resource extension"
	case p.processOf(p.backdrop) != os.Getpid():
		p.description.Limit = "the display is outside this machine or container, so the test cannot tell its windows from yours"
	}
	go p.watch()
}

// createBackdrop makes a black window as large as the screen, and does not show it.
func (p *x11Probe) createBackdrop(ink uint32) {
	const events = xproto.EventMaskKeyPress | xproto.EventMaskFocusChange | xproto.EventMaskExposure
	p.backdrop, _ = xproto.NewWindowId(p.Conn) // a new connection has ids to spare
	xproto.CreateWindow(p.Conn, 0, p.backdrop, p.root, 0, 0, uint16(p.bounds.Dx()), uint16(p.bounds.Dy()), 0,
		xproto.WindowClassInputOutput, 0, xproto.CwBackPixel|xproto.CwEventMask, []uint32{0, events})
	p.pen, _ = xproto.NewGcontextId(p.Conn)
	xproto.CreateGC(p.Conn, p.pen, xproto.Drawable(p.backdrop), xproto.GcForeground, []uint32{ink})
}

func (p *x11Probe) watch() {
	for {
		event, err := p.WaitForEvent()
		if event == nil && err == nil {
			os.Exit(1) // the display has gone
		}
		switch event := event.(type) {
		case xproto.ExposeEvent:
			xproto.ImageText8(p.Conn, byte(len(probe.Notice)), xproto.Drawable(p.backdrop), p.pen, 24, 32, probe.Notice)
		case xproto.KeyPressEvent:
			p.keys.Add(1)
		case xproto.FocusOutEvent:
			if event.Mode == xproto.NotifyModeNormal && event.Detail != xproto.NotifyDetailPointer {
				p.losses.Add(1)
			}
		}
	}
}

func (p *x11Probe) Describe() probe.Description { return p.description }

func (p *x11Probe) OpenBackdrop() error {
	const title = "Ring self-test"
	xproto.ChangeProperty(p.Conn, xproto.PropModeReplace, p.backdrop, xproto.AtomWmName, xproto.AtomString, 8, uint32(len(title)), []byte(title))
	p.set(p.backdrop, p.atoms["_NET_WM_STATE"], xproto.AtomAtom, uint32(p.atoms["_NET_WM_STATE_FULLSCREEN"]))
	p.set(p.backdrop, p.atoms["_NET_WM_PID"], xproto.AtomCardinal, uint32(os.Getpid()))
	err := xproto.MapWindowChecked(p.Conn, p.backdrop).Check()
	p.activate(p.backdrop)
	return err
}

func (p *x11Probe) Look(pid int) probe.View {
	view := probe.View{Keyboard: p.holder(pid), Keys: int(p.keys.Load()), Losses: int(p.losses.Load())}
	view.IsFullscreen = p.isViewable(p.backdrop) && (!p.hasManager() || p.lists(p.backdrop, "_NET_WM_STATE", "_NET_WM_STATE_FULLSCREEN"))
	window := p.windowOf(pid)
	size, sizeErr := xproto.GetGeometry(p.Conn, xproto.Drawable(window)).Reply()
	corner, cornerErr := xproto.TranslateCoordinates(p.Conn, window, p.root, 0, 0).Reply()
	if sizeErr != nil || cornerErr != nil {
		return view
	}
	frame := rectangle(corner.DstX, corner.DstY, size.Width, size.Height)
	view.IsOpen = true
	view.IsOnScreen = frame.In(p.bounds)
	view.IsOnTop = p.height(window) > p.height(p.backdrop)
	view.IsBlank = view.IsOnTop && p.isBlank(window, frame.Size()) // X11 keeps no pixels of what is covered
	return view
}

func (p *x11Probe) isBlank(window xproto.Window, size image.Point) bool {
	const allPlanes, pixelSize = 0xFFFFFF, 4
	picture, err := xproto.GetImage(p.Conn, xproto.ImageFormatZPixmap, xproto.Drawable(window), 0, 0, uint16(size.X), uint16(size.Y), allPlanes).Reply()
	return err != nil || bytes.HasPrefix(picture.Data, picture.Data[pixelSize:])
}

func (p *x11Probe) processOf(window xproto.Window) int {
	reply, err := res.QueryClientIds(p.Conn, 1, []res.ClientIdSpec{{Client: uint32(window), Mask: res.ClientIdMaskLocalClientPID}}).Reply()
	if err != nil || len(reply.Ids) != 1 || len(reply.Ids[0].Value) != 1 {
		return -1
	}
	return int(reply.Ids[0].Value[0])
}

// windowOf returns the window that a process shows, or zero.
func (p *x11Probe) windowOf(pid int) xproto.Window {
	for _, window := range p.stack() {
		if p.processOf(window) == pid && p.isViewable(window) {
			return window
		}
	}
	return 0
}

func (p *x11Probe) tree(window xproto.Window) xproto.QueryTreeReply {
	if reply, err := xproto.QueryTree(p.Conn, window).Reply(); err == nil {
		return *reply
	}
	return xproto.QueryTreeReply{}
}

// height is a window's place in the stack, counted from the bottom.
func (p *x11Probe) height(window xproto.Window) int {
	if parent := p.tree(window).Parent; parent != p.root && parent != 0 {
		return p.height(parent)
	}
	return slices.Index(p.tree(p.root).Children, window)
}

// holder asks the server, which routes the keys, and not the window manager.
func (p *x11Probe) holder(pid int) probe.Holder {
	reply, err := xproto.GetInputFocus(p.Conn).Reply()
	switch {
	case err != nil || reply.Focus <= xproto.InputFocusPointerRoot || reply.Focus == p.root:
		return probe.Nobody
	case reply.Focus == p.backdrop:
		return probe.Backdrop
	case p.processOf(reply.Focus) == pid:
		return probe.Ring
	}
	return probe.Stranger
}

func (p *x11Probe) Press(key probe.Key, to probe.Holder, pid int) (probe.Holder, error) {
	// No other program can move the focus between the test and the key.
	xproto.GrabServer(p.Conn)
	defer xproto.UngrabServer(p.Conn)
	if holder := p.holder(pid); holder != to {
		return holder, nil
	}
	if p.isKeyboardGrabbed() {
		return probe.Stranger, nil
	}
	const numLock, buttons = xproto.KeyButMaskMod2, 0x1F00
	if p.pointer().Mask&^(numLock|buttons) != 0 {
		return to, errors.New("a modifier key is down, Caps Lock is on, or a second keyboard layout is in use")
	}
	codes, err := p.codesFor(key)
	for _, code := range codes {
		xtest.FakeInput(p.Conn, xproto.KeyPress, code, 0, p.root, 0, 0, 0)
	}
	for _, code := range slices.Backward(codes) {
		xtest.FakeInput(p.Conn, xproto.KeyRelease, code, 0, p.root, 0, 0, 0)
	}
	p.Sync()
	return to, err
}

// isKeyboardGrabbed reports whether a menu or a screen locker takes all keys,
// whichever window has the focus. The server says so before it finds that the
// window is hidden, so this never gets the grab.
func (p *x11Probe) isKeyboardGrabbed() bool {
	reply, err := xproto.GrabKeyboard(p.Conn, false, p.clipboard.window, xproto.TimeCurrentTime, xproto.GrabModeAsync, xproto.GrabModeAsync).Reply()
	return err != nil || reply.Status == xproto.GrabStatusAlreadyGrabbed
}

func (p *x11Probe) codesFor(key probe.Key) (codes []byte, err error) {
	const enter, down, shift, control = 0xff0d, 0xff54, 0xffe1, 0xffe3
	symbols, isNamed := map[probe.Key][]xproto.Keysym{probe.Enter: {enter}, probe.CtrlEnter: {control, enter}, probe.Down: {down}, probe.Paste: {control, 'v'}}[key]
	keys := p.keymap()
	if !isNamed {
		symbols = []xproto.Keysym{xproto.Keysym(key[0])}
		// Some layouts, such as the French, have the digits on Shift.
		if i := slices.IndexFunc(keys[:], func(has []xproto.Keysym) bool { return len(has) > 1 && has[0] != has[1] && has[1] == symbols[0] }); i >= 0 {
			symbols = []xproto.Keysym{shift, keys[i][0]}
		}
	}
	for _, symbol := range symbols {
		code := slices.IndexFunc(keys[:], func(has []xproto.Keysym) bool { return len(has) > 0 && has[0] == symbol })
		if code < 0 {
			return nil, fmt.Errorf("the first keyboard layout has no key for %q", key)
		}
		codes = append(codes, byte(code))
	}
	return codes, nil
}

func (p *x11Probe) IsShortcutHeld() bool {
	xproto.GrabServer(p.Conn) // or the trial could keep the shortcut from Ring
	defer xproto.UngrabServer(p.Conn)
	keys := p.keymap()
	usual := p.findShortcut(config.UsualShortcut, &keys)
	defer xproto.UngrabKey(p.Conn, usual.key, p.root, usual.modifiers)
	return xproto.GrabKeyChecked(p.Conn, false, p.root, usual.modifiers, usual.key, xproto.GrabModeAsync, xproto.GrabModeAsync).Check() != nil
}

func (p *x11Probe) Close() {
	if p.backdrop != 0 {
		xproto.DestroyWindow(p.Conn, p.backdrop)
		p.clipboard.serveUntilReplaced()
	}
}
