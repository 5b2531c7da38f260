package gioui

import (
	"context"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/terminals"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
	"github.com/ring-mcp/ring-mcp/sound"
)

// terminalState is a Surface's dealings with the terminals that asked. These may
// wait, so each runs on a goroutine of its own, and sends Serve a function to run.
type terminalState struct {
	unnamed []*tabs.Tab
	naming  bool
	isBelow bool
}

// goToTerminal brings forward the terminal that asked for the active tab.
func (s *Surface) goToTerminal() {
	t := s.model.StartGoTo()
	if t == nil {
		return
	}
	go func(origin ring.Origin) {
		arrived, why := terminals.Go(context.Background(), origin, s.Desktop)
		s.view.finished <- func() {
			now := time.Now()
			s.model.EndGoTo(arrived, why, now)
			if arrived && s.model.IsAway(now) {
				s.terminals.isBelow = false // a click may have raised it since the last time
			}
		}
	}(t.Origin)
}

// settleTerminals keeps the window and its bell out of the way while the person is in a terminal.
func (s *Surface) settleTerminals(now time.Time) {
	away := s.model.IsAway(now)
	if away {
		s.SetBell(sound.Silent)
	} else {
		s.SetBell(s.bell.chime)
	}
	if !s.isPlanned() {
		return
	}
	if away != s.terminals.isBelow {
		s.terminals.isBelow = away
		s.window.native.SetBelow(away)
		s.view.reappeared()
		s.redraw()
	}
	if s.window.hasDrawn() { // so that the first frame has the machine to itself
		s.nameNextTerminal()
	}
}

func (s *Surface) nameTerminalSoon(change ring.Change) {
	if t := s.model.Tab(change.ID); change.Kind == ring.Opened && t != nil && t.Origin.Terminal != nil {
		s.terminals.unnamed = append(s.terminals.unnamed, t)
	}
}

func (s *Surface) nameNextTerminal() {
	state := &s.terminals
	for len(state.unnamed) > 0 && !s.model.IsOpen(state.unnamed[0]) {
		state.unnamed = state.unnamed[1:]
	}
	if state.naming || len(state.unnamed) == 0 {
		return
	}
	t := state.unnamed[0]
	state.unnamed = state.unnamed[1:]
	state.naming = true
	go func(ids *ring.TerminalIDs) {
		name := terminals.Name(context.Background(), ids)
		s.view.finished <- func() {
			state.naming = false
			s.model.NameTerminal(t, name)
		}
	}(t.Origin.Terminal)
}
