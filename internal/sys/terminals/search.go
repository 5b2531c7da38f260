package terminals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// A search looks for the window that asked, and brings it forward.
type search struct {
	Screen
	origin ring.Origin
}

// nearest finds the first host that has windows or is known to be a terminal.
func (s search) nearest(l lineage) (h host, windows []uint64, found bool) {
	for i, p := range l {
		windows = s.WindowsOf(int(p.ID))
		if len(windows) > 0 || l.isOutermost(i) {
			return l.host(i), windows, true
		}
	}
	return host{}, nil, false
}

func (s search) follow(ctx context.Context, l lineage, nesting int) (arrived bool, err error) {
	h, windows, found := s.nearest(l)
	switch {
	case !found && s.IsPartial():
		return false, errors.New("no window was found for it. It may have closed, or be a Wayland window, which Ring cannot bring forward")
	case !found || nesting == 0:
		return false, errors.New("it has closed, or the program that asked was not started from a window")
	case h.title == ssh:
		return false, errors.New("the program that asked runs over SSH, so its window is on another machine")
	case h.findPane != nil:
		return s.throughPane(ctx, h, nesting)
	}
	return s.enter(ctx, h, windows)
}

// throughPane shows the pane in one of the multiplexer's clients, and goes on to that client's terminal.
func (s search) throughPane(ctx context.Context, h host, nesting int) (arrived bool, err error) {
	p, err := h.findPane(ctx, h)
	if err != nil {
		return false, err
	}
	clients, err := p.clients(ctx)
	if err != nil {
		return false, err
	}
	// A client that is attached from afar, or was left behind, is of no use here.
	client := clients[max(0, slices.IndexFunc(clients, func(client process.ID) bool {
		outer, _, found := s.nearest(outside(client))
		return found && outer.title != ssh
	}))]
	paneErr := p.show(ctx, client)
	arrived, err = s.follow(ctx, outside(client), nesting-1)
	return arrived, cmp.Or(err, paneErr)
}

// outside is the lineage of a multiplexer's client, which must not pass for its server.
func outside(client process.ID) lineage {
	l := client.Lineage()
	if len(l) > 0 {
		l[0].Name = ""
	}
	return l
}

// enter selects the tab and brings its window forward.
func (s search) enter(ctx context.Context, h host, windows []uint64) (arrived bool, err error) {
	before := s.Front()
	if h.selectTab != nil {
		err = h.selectTab(ctx, h)
	}
	cameForward := func(front uint64) bool {
		return slices.Contains(windows, front) || len(windows) == 0 && front != before
	}
	if h.raises && err == nil && s.awaitFront(ctx, ownRaiseLimit, cameForward) {
		return true, nil
	}
	title := cmp.Or(h.title, "the terminal")
	switch {
	case len(windows) == 0 && s.IsPartial():
		return false, fmt.Errorf("%s has a Wayland window, which Ring cannot bring forward", title)
	case len(windows) == 0:
		return false, fmt.Errorf("%s has no window on this display", title)
	}
	window, sure := s.pick(h, windows)
	s.Raise(window)
	if !s.awaitFront(ctx, replyLimit, func(front uint64) bool { return front == window || slices.Contains(windows, front) && front != before }) {
		return false, fmt.Errorf("the desktop did not let %s come forward", title)
	}
	if err == nil && !sure {
		err = fmt.Errorf("%s has several windows, and does not tell which one asked", title)
	}
	return true, err
}

// pick chooses among the windows of one process.
func (s search) pick(h host, windows []uint64) (window uint64, sure bool) {
	told, _ := strconv.ParseUint(h.variable("WINDOWID"), 10, 64)
	for _, known := range []uint64{told, s.origin.Terminal.Window} {
		if slices.Contains(windows, known) {
			return known, true
		}
	}
	// An editor names its folder in the title. A terminal's title is the agent's to change.
	named := slices.DeleteFunc(slices.Clone(windows), func(window uint64) bool {
		return s.origin.Project == "" || !strings.Contains(s.Title(window), s.origin.Project)
	})
	if len(named) > 0 {
		windows = named
	}
	return windows[0], len(windows) == 1
}

func (s search) awaitFront(ctx context.Context, limit time.Duration, isWanted func(front uint64) bool) bool {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	for !isWanted(s.Front()) {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(frontPoll):
		}
	}
	return true
}
