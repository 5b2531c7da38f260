package goback

import (
	"io"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// frontLimit is short, because the agent waits meanwhile.
const frontLimit = 100 * time.Millisecond

// FrontWindow is the window that has the keyboard, for a process that has none of its own. It is zero if that is not known.
func FrontWindow() uint64 {
	display := config.Display().X11
	if display == "" {
		return 0
	}
	found := make(chan uint64, 1)
	go func() { found <- activeWindow(display) }()
	select {
	case window := <-found:
		return window
	case <-time.After(frontLimit):
		return 0
	}
}

func activeWindow(display string) uint64 {
	xgb.Logger.SetOutput(io.Discard)
	conn, err := xgb.NewConnDisplay(display)
	if err != nil {
		return 0
	}
	defer conn.Close()
	const name = "_NET_ACTIVE_WINDOW"
	atom, err := xproto.InternAtom(conn, true, uint16(len(name)), name).Reply()
	if err != nil {
		return 0
	}
	screens := xproto.Setup(conn).Roots
	root := screens[min(conn.DefaultScreen, len(screens)-1)].Root
	active, err := xproto.GetProperty(conn, false, root, atom.Atom, xproto.AtomWindow, 0, 1).Reply()
	if err != nil || len(active.Value) < 4 {
		return 0
	}
	return uint64(xgb.Get32(active.Value))
}
