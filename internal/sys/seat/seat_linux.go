package seat

import (
	"io"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/sys/idle"
)

const (
	hasWindows = true
	// Interval is how often a Seat can be asked at next to no cost.
	Interval = time.Second
)

// A Seat is a connection to the X11 display. Without one, it knows nothing.
type Seat struct {
	x         *xgb.Conn
	root      xproto.Window
	atoms     map[string]xproto.Atom
	tellsIdle bool
	isPartial bool
}

var quiet = sync.OnceFunc(func() { xgb.Logger.SetOutput(io.Discard) }) // it complains of a display that needs no password

// Open never fails.
func Open() *Seat {
	display := config.Display()
	s := &Seat{atoms: map[string]xproto.Atom{}, isPartial: display.Wayland != ""}
	if display.X11 == "" {
		return s
	}
	quiet()
	if x, err := xgb.NewConnDisplay(display.X11); err == nil {
		screens := xproto.Setup(x).Roots
		s.x, s.root = x, screens[min(x.DefaultScreen, len(screens)-1)].Root
		s.tellsIdle = screensaver.Init(x) == nil
	}
	return s
}

// Close ends the connection.
func (s *Seat) Close() {
	if s.x != nil {
		s.x.Close()
	}
}

// ask sends the request for a property, and returns a function that waits for it.
func (s *Seat) ask(window xproto.Window, name string) func() []uint64 {
	if s.x == nil {
		return func() []uint64 { return nil }
	}
	if s.atoms[name] == 0 {
		if reply, _ := xproto.InternAtom(s.x, true, uint16(len(name)), name).Reply(); reply != nil {
			s.atoms[name] = reply.Atom
		}
	}
	const most = 4096
	cookie := xproto.GetProperty(s.x, false, window, s.atoms[name], xproto.AtomAny, 0, most)
	return func() (words []uint64) {
		if reply, _ := cookie.Reply(); reply != nil {
			for rest := reply.Value; len(rest) >= 4; rest = rest[4:] {
				words = append(words, uint64(xgb.Get32(rest)))
			}
		}
		return words
	}
}

// Front is the window that has the keyboard, or zero.
func (s *Seat) Front() uint64 { return append(s.ask(s.root, "_NET_ACTIVE_WINDOW")(), 0)[0] }

// Windows returns a function that lists a process's windows, as they are now.
func (s *Seat) Windows() func(pid int) []uint64 {
	owners := map[uint64]func() []uint64{}
	for _, window := range s.ask(s.root, "_NET_CLIENT_LIST")() {
		owners[window] = s.ask(xproto.Window(window), "_NET_WM_PID")
	}
	windows := map[int][]uint64{}
	for window, owner := range owners {
		for _, pid := range owner() {
			windows[int(pid)] = append(windows[int(pid)], window)
		}
	}
	return func(pid int) []uint64 { return windows[pid] }
}

// Idle is the time since the last key or movement of the pointer.
func (s *Seat) Idle() (time.Duration, bool) {
	if !s.tellsIdle {
		return 0, false
	}
	since, err := idle.On(s.x, s.root)
	return since, err == nil
}

// Pointer is a number that changes when the pointer moves. It is zero if that is not known.
func (s *Seat) Pointer() uint64 {
	if s.x != nil {
		if at, _ := xproto.QueryPointer(s.x, s.root).Reply(); at != nil {
			return 1<<32 | uint64(uint16(at.RootX))<<16 | uint64(uint16(at.RootY))
		}
	}
	return 0
}

// IsPartial reports whether there may be windows, and input to them, that it cannot see: Wayland's own.
func (s *Seat) IsPartial() bool { return s.isPartial }
