// Package terminals leads from a ring to the terminal that asked.
//
// A request holds only the ids of its asker's ancestors. Everything else is read
// from those processes when it is needed: which terminal it is, its socket, and
// the tab. So it is never stale, and a request cannot choose it.
package terminals

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	isMac = runtime.GOOS == "darwin"

	// replyLimit is how long a terminal, or the desktop, gets to do one thing.
	replyLimit = 5 * time.Second
	// ownRaiseLimit is how long a terminal gets to bring its own window forward.
	ownRaiseLimit = time.Second
	frontPoll     = 10 * time.Millisecond
	// maxNesting also ends the search in a multiplexer that is attached to itself.
	maxNesting = 4
)

// A Screen has other programs' windows. On macOS, each app counts as one window.
type Screen interface {
	// WindowsOf lists a process's windows, the one that was used last first.
	WindowsOf(pid int) []uint64
	Title(window uint64) string
	// Front is the window that has the keyboard.
	Front() uint64
	// Raise asks for a window to be shown and given the keyboard.
	Raise(window uint64)
	// IsPartial reports whether there may be windows that it cannot see: Wayland's own.
	IsPartial() bool
}

// Name says which terminal asked, as in "tmux work:2" or "Konsole". It is empty
// if that is not known. It may have to wait for a multiplexer.
func Name(ctx context.Context, ids *ring.TerminalIDs) string {
	l := running(ids)
	for i := range l {
		h := l.host(i)
		if h.findPane != nil {
			if p, err := h.findPane(ctx, h); err == nil {
				return ring.Shorten(h.title+" "+p.name(), ring.MaxOriginName)
			}
		}
		if h.title != "" {
			return h.title
		}
	}
	return ""
}

// Go brings forward the window that asked, and its pane or tab. The error says,
// in words for the person, why it did not, or why it got only to the window.
func Go(ctx context.Context, origin ring.Origin, screen Screen) (arrived bool, err error) {
	switch {
	case origin.Host != "":
		return false, fmt.Errorf("it is on %s, and Ring goes only to terminals on this machine", origin.Host)
	case origin.Terminal == nil:
		return false, errors.New("this ring does not say which process asked")
	}
	l := running(origin.Terminal)
	if len(l) == 0 {
		return false, errors.New("the program that asked has ended, or is in a container")
	}
	if isSharedServer(l[len(l)-1]) {
		return false, errSharedServer
	}
	return search{screen, origin}.follow(ctx, l, maxNesting)
}
