package daemon

import (
	"errors"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/board"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/ipc"
)

func (d *daemon) receive(p *peer, m surface.Message, now time.Time) {
	if !p.greeted {
		d.greet(p, m)
		return
	}
	switch m.Kind {
	case surface.Shown:
		d.board.Shown(m.ID, p.Surface, now)
	case surface.Draft:
		d.takeDraft(p, m.ID, m.Draft, now)
	case surface.Writing:
		d.board.Hold(m.ID, now)
	case surface.Submit:
		d.submit(p, m, now)
	case surface.Touched:
		d.board.Touch(now)
		d.phone.touched = now
	case surface.Mute:
		d.pause(config.Mute, m.Pause, now)
		d.board.HoldMute(m.Held)
		p.reply(nil)
	case surface.Snooze:
		if m.ID != "" {
			d.board.PutAway(m.ID, m.Pause, now)
		} else {
			d.pause(config.Snooze, m.Pause, now)
		}
		p.reply(nil)
	case surface.Drawing:
		if p.window != nil {
			p.window.drawing = m.ID
			delete(d.failedStarts, p.Display.Name())
		}
	case surface.Pong:
		if p.window != nil {
			p.window.pongs++
		}
	case surface.Failed:
		if p.window != nil {
			d.windowFailed(p.window, m.Reason)
		}
		p.reply(nil)
	case surface.Unreachable:
		if placement := d.placements[d.board.Get(m.ID)]; placement != nil {
			placement.phone.unreachable = m.Reason
		}
	case surface.Show:
		p.reply(d.show(p.Display, now))
	}
}

func (d *daemon) takeDraft(p *peer, id string, draft ring.Draft, now time.Time) {
	if r := d.board.Get(id); r != nil && !r.Draft.Equal(draft) {
		d.lastEditors[p.Display.Name()] = p.Process
	}
	d.board.Write(id, draft, now)
}

func (d *daemon) submit(p *peer, m surface.Message, now time.Time) {
	if p.Surface == ring.Phone && d.isOtherRing(m.ID, m.Digest) {
		p.reply(ring.ErrLate)
		return
	}
	d.applyEarlierOutcome(m.ID, now)
	err := d.board.Submit(m.ID, m.Outcome, p.Surface, now)
	if !errors.Is(err, ipc.ErrServed) { // with no reply, the surface tries the daemon that has taken over
		p.reply(err)
	}
}

// applyEarlierOutcome keeps the first answer first. If a temp cleaner took the response
// and the locks, this daemon may have a ring that another has ended.
func (d *daemon) applyEarlierOutcome(id string, now time.Time) {
	r := d.board.Get(id)
	since := d.host.ServingSince()
	if r == nil || r.Request.Created.After(since) || r.Recorded.After(since) {
		return
	}
	if outcome, ok := d.host.Earlier(id, r.Request); ok {
		d.board.End(id, outcome, now)
	}
}

func (p *peer) reply(err error) {
	m := surface.Message{Kind: surface.Reply}
	if err != nil {
		m.Reason = err.Error()
		m.Late = errors.Is(err, ring.ErrLate)
	}
	p.Send(m)
}

// show ends every snooze, and passes the request on to that display's window, or
// else to the newest ring's.
func (d *daemon) show(display ring.Display, now time.Time) error {
	if d.board.IsSnoozed() || slices.ContainsFunc(d.board.Rings(), (*board.Ring).IsPutAway) {
		d.pause(config.Snooze, ring.PauseFor(0, now), now)
		d.route(d.host.LeaseEnd().After(now), now)
	}
	w := d.windows[display.Name()]
	if w == nil {
		w = d.newestWindow(func(*board.Ring) bool { return true })
	}
	switch {
	case len(d.board.Rings()) == 0:
		return errors.New("no ring is open")
	case w != nil:
		w.summoned = true
		return nil
	}
	return errors.New("no ring is in a window: see `ring-mcp list`")
}
