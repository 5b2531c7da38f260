package attention

import (
	"context"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/seat"
	"github.com/ring-mcp/ring-mcp/internal/sys/terminals"
)

// Asking tmux starts a program. So it is asked after keys that may have switched
// panes, though not at every one in another pane, and else only now and then.
const tmuxRest, tmuxRestInOtherPane, tmuxLongestRest = 500 * time.Millisecond, 3 * time.Second, 10 * time.Second

// A sensor takes one session's samples. Its methods may wait for the display, and for tmux.
type sensor struct {
	seat    *seat.Seat
	devices devices
	// prompt is when the person sent their last, and typedIn the window that had the keyboard.
	prompt  time.Time
	typedIn uint64

	locate  func() terminals.Whereabouts
	where   terminals.Whereabouts
	located time.Time
	last    Sample
}

func newSensor(ctx context.Context, ids *ring.TerminalIDs, prompt time.Time) *sensor {
	s := &sensor{seat: seat.Open(), prompt: prompt}
	if ids != nil {
		s.typedIn = ids.Window
	}
	s.locate = terminals.Locate(ctx, ids, s.seat.Windows)
	return s
}

// device is empty if the session has no terminal that can be seen.
func (s *sensor) device() string {
	if len(s.where.Devices) == 0 {
		return ""
	}
	return s.where.Devices[0]
}

// sample takes the number of reads of the session's terminal since the last.
func (s *sensor) sample(reads int) Sample {
	now := time.Now()
	s.devices.refresh(now)
	if s.located.IsZero() || s.mayHaveSwitched(now, reads) {
		s.where, s.located = s.locate(), now
	}
	sample := Sample{At: now, Reads: reads, GetsFocusReports: s.where.GetsFocusReports, HasKeys: s.device() != ""}
	outlet := s.place(&sample)
	hasWindow := len(outlet.Windows) > 0
	if !outlet.IsRemote && (hasWindow || !s.seat.IsPartial()) {
		if idle, isKnown := s.seat.Idle(); isKnown {
			sample.Input, sample.HasDesktop = now.Add(-idle), true
		}
	}
	// Asking costs, so the pointer is asked for only if it can have moved.
	if sample.Pointer = s.last.Pointer; sample.Input.After(s.last.At.Add(-slack)) || s.last.At.IsZero() && sample.HasDesktop {
		sample.Pointer = s.seat.Pointer()
	}
	if !sample.HasDesktop && !sample.GetsFocusReports {
		sample.Input = s.devices.lastRead(outlet.Devices) // tmux's own keys
	}
	own := slices.Concat(s.where.Devices, outlet.Devices)
	if sample.HasKeys || hasWindow { // else nothing would tell that they have left since
		sample.Read = latest(s.prompt, s.devices.lastRead(s.where.Devices))
	}
	if sample.Place != InFront && sample.Place != Behind {
		sample.OtherRead = s.devices.lastRead(slices.DeleteFunc(s.devices.all(now), func(path string) bool { return slices.Contains(own, path) }))
		if !sample.OtherRead.After(s.devices.lastRead(own)) { // as when they have just switched to its pane
			sample.OtherRead = time.Time{}
		}
	}
	s.last = sample
	return sample
}

func (s *sensor) mayHaveSwitched(now time.Time, reads int) bool {
	rested, isShown := now.Sub(s.located), len(s.where.Outlets) > 0
	hadKeys := s.devices.lastRead(s.where.Switchers).After(s.located) || !s.devices.isExact()
	return rested >= tmuxLongestRest || reads > 0 && !isShown && rested >= tmuxRest ||
		hadKeys && (rested >= tmuxRestInOtherPane || isShown && rested >= tmuxRest)
}

// place finds the outlet that is most in sight.
func (s *sensor) place(sample *Sample) (best terminals.Outlet) {
	sample.Place = Behind
	if len(s.where.Outlets) == 0 {
		return best
	}
	front := s.seat.Front()
	for i, outlet := range s.where.Outlets {
		place := Unplaced
		switch isInFront := slices.Contains(outlet.Windows, front); {
		case isInFront && outlet.IsBare:
			place = InFront
		case isInFront:
			place = InApp
		case len(outlet.Windows) > 0:
			place = Behind
		case s.where.InTmux, front != 0 && front == s.typedIn && !outlet.IsRemote && !s.seat.IsPartial():
			place = InApp
		}
		if i == 0 || place > sample.Place {
			sample.Place, best = place, outlet
		}
	}
	return best
}

func latest(a, b time.Time) time.Time {
	if a.After(b) {
		return a
	}
	return b
}
