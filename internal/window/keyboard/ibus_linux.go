package keyboard

import (
	"cmp"
	"context"
	"image"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	ibusName     = "org.freedesktop.IBus"
	inputContext = ibusName + ".InputContext."
	// replyLimit leaves an engine time to start. Past it, keys are typed plainly until the focus comes again.
	replyLimit = 5 * time.Second
	// IBus takes the kernel's key codes, which are X11's less this.
	codeOffset  = 8
	releasedBit = 1 << 30
)

// An inputMethod is a client of IBus, or of fcitx5, which speaks its protocol
// too. While there is neither, it takes no key.
type inputMethod struct {
	bus     *dbus.Conn
	context dbus.BusObject
	signals signals
	caret   image.Rectangle

	word       string // as last shown or hidden
	isForming  bool
	wasForming bool // when the last key went down
	// dropsSignals lasts from a reset to the next key. Some engines write their word
	// when they are reset, and the field has it already.
	dropsSignals bool
}

// signals is filled as the bus's messages are read. So when a call returns, it
// holds every signal that was sent before the reply.
type signals chan *dbus.Signal

func (s signals) DeliverSignal(_, _ string, signal *dbus.Signal) {
	select {
	case s <- signal:
	default:
	}
}

// ibusAddress looks where IBus's own library does. It needs no XMODIFIERS, which many clients strip.
func ibusAddress() string {
	if address := os.Getenv("IBUS_ADDRESS"); address != "" {
		return address
	}
	host, display, _ := strings.Cut(os.Getenv("DISPLAY"), ":")
	number, _, _ := strings.Cut(display, ".")
	names := []string{cmp.Or(host, "unix") + "-" + number}
	if wayland := os.Getenv("WAYLAND_DISPLAY"); wayland != "" {
		names = append([]string{"unix-" + wayland}, names...)
	}
	config, _ := os.UserConfigDir()
	machine := cmp.Or(contentOf("/var/lib/dbus/machine-id"), contentOf("/etc/machine-id"), "machine-id")
	for _, name := range names {
		for line := range strings.Lines(contentOf(filepath.Join(config, "ibus", "bus", machine+"-"+name))) {
			if address, ok := strings.CutPrefix(line, "IBUS_ADDRESS="); ok {
				return strings.TrimSpace(address)
			}
		}
	}
	return ""
}

func contentOf(path string) string {
	content, _ := os.ReadFile(path)
	return strings.TrimSpace(string(content))
}

func (m *inputMethod) connect() {
	address := ibusAddress()
	if address == "" {
		return
	}
	heard := make(signals, 1024)
	bus, err := dbus.Dial(address, dbus.WithSignalHandler(heard))
	if err != nil {
		return
	}
	defer time.AfterFunc(replyLimit, func() { _ = bus.Close() }).Stop()
	var path dbus.ObjectPath
	if bus.Auth(nil) != nil || bus.Hello() != nil ||
		bus.Object(ibusName, "/org/freedesktop/IBus").Call(ibusName+".CreateInputContext", dbus.FlagNoAutoStart, "Ring").Store(&path) != nil ||
		bus.AddMatchSignal(dbus.WithMatchObjectPath(path)) != nil {
		_ = bus.Close()
		return
	}
	*m = inputMethod{bus: bus, context: bus.Object(ibusName, path), signals: heard}
	const showsWord, hasFocus = 1 << 0, 1 << 3
	m.call("SetCapabilities", uint32(showsWord|hasFocus))
}

func (m *inputMethod) close() {
	if m.bus != nil {
		_ = m.bus.Close()
	}
	*m = inputMethod{}
}

// call returns the reply's values. It hangs up on a method that has gone or is frozen.
func (m *inputMethod) call(name string, args ...any) []any {
	if m.bus == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), replyLimit)
	defer cancel()
	reply := m.context.CallWithContext(ctx, inputContext+name, dbus.FlagNoAutoStart, args...)
	if ctx.Err() != nil || !m.bus.Connected() || reply.Err != nil && name == "FocusIn" {
		m.close()
	}
	return reply.Body
}

func (m *inputMethod) setFocus(has bool) {
	if !has {
		m.reset()
		m.call("FocusOut")
		return
	}
	m.call("FocusIn")
	if m.bus == nil { // it may have been started, or restarted, since
		m.connect()
		m.call("FocusIn")
	}
}

func (m *inputMethod) reset() {
	if m.isForming {
		m.isForming = false
		m.dropsSignals = true
		m.call("Reset")
	}
}

// offer reports whether the method has taken the key. caret is on the screen.
func (m *inputMethod) offer(s stroke, caret image.Rectangle) (taken bool) {
	if s.released {
		s.state |= releasedBit
	} else {
		m.wasForming = m.isForming
		for m.dropsSignals && len(m.signals) > 0 {
			<-m.signals
		}
		m.dropsSignals = false
	}
	if caret != m.caret {
		m.caret = caret
		m.tellCaret()
	}
	_ = dbus.Store(m.call("ProcessKeyEvent", s.symbol, s.code-codeOffset, s.state), &taken) // no reply, not taken
	if !s.released && (taken || m.wasForming) {
		m.tellCaret() // fcitx5 writes after it has replied, but before it replies again
	}
	return taken
}

func (m *inputMethod) tellCaret() {
	m.call("SetCursorLocation", int32(m.caret.Min.X), int32(m.caret.Min.Y), int32(m.caret.Dx()), int32(m.caret.Dy()))
}

// read returns the Event or the stroke that a signal brings, or nil.
func (m *inputMethod) read(signal *dbus.Signal) any {
	if m.dropsSignals {
		return nil
	}
	switch strings.TrimPrefix(signal.Name, inputContext) {
	case "CommitText":
		if text := textOf(signal); text != "" {
			m.isForming = false
			return Event{Kind: Typed, Text: text}
		}
	case "UpdatePreeditText":
		m.word = textOf(signal)
		return m.show(len(signal.Body) > 2 && signal.Body[2] == true)
	case "ShowPreeditText":
		return m.show(true)
	case "HidePreeditText":
		return m.show(false)
	case "ForwardKeyEvent":
		var s stroke
		if dbus.Store(signal.Body, &s.symbol, &s.code, &s.state) == nil {
			s.code += codeOffset
			s.released = s.state&releasedBit != 0
			return s
		}
	}
	return nil
}

func (m *inputMethod) show(visible bool) any {
	was := m.isForming
	m.isForming = visible && m.word != ""
	switch {
	case m.isForming:
		return Event{Kind: Forming, Text: m.word}
	case was:
		return Event{Kind: Forming}
	}
	return nil
}

// textOf reads the IBusText that a signal starts with: a name, attachments, the text and its looks.
func textOf(signal *dbus.Signal) (text string) {
	if len(signal.Body) > 0 {
		variant, _ := signal.Body[0].(dbus.Variant)
		if fields, _ := variant.Value().([]any); len(fields) > 2 {
			text, _ = fields[2].(string)
		}
	}
	return text
}
