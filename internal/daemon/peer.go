package daemon

import (
	"errors"
	"io"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/board"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/wire"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// partingLimit is how long a surface has to greet, or to hang up once told to.
const partingLimit = 5 * time.Second

// A peer is a connected surface.
type peer struct {
	*surface.Conn
	surface.Identity
	stream io.Closer
	texts  surface.Texts

	greeted, dismissed bool
	// window is set while the peer is its display's window.
	window *window

	// What it has been sent.
	rings  map[*board.Ring]ring.State
	bell   surface.BellState
	synced bool
}

func (p *peer) isWatching() bool { return p.Surface == ring.Terminal && p.Waits && !p.dismissed }

func (p *peer) hangUp() {
	p.Cut(nil)
	_ = p.stream.Close()
}

func (d *daemon) accept(stream io.ReadWriteCloser) {
	p := &peer{Conn: wire.New[surface.Message](stream, stream, wire.Options{}), stream: stream, rings: map[*board.Ring]ring.State{}}
	d.peers = append(d.peers, p)
	d.after(partingLimit, func() {
		if !p.greeted {
			p.hangUp()
		}
	})
	go func() {
		for {
			select {
			case m := <-p.Incoming:
				d.post(func() { d.receive(p, m, time.Now()) })
			case <-p.Done():
				d.post(func() { d.disconnected(p) })
				return
			}
		}
	}()
}

func (d *daemon) disconnected(p *peer) {
	p.hangUp()
	d.peers = slices.DeleteFunc(d.peers, func(other *peer) bool { return other == p })
	if p.window != nil {
		d.windowEnded(p.window, "ring-mcp-ui ended")
	}
}

// dismiss tells a surface to exit. Until it has, it can still send a last draft.
func (d *daemon) dismiss(p *peer, reason string) {
	if p.window != nil {
		d.forgetWindow(p.window)
	}
	p.dismissed = true
	p.Send(surface.Message{Kind: surface.Bye, Reason: reason})
	d.after(partingLimit, func() { d.cutOff(p) })
}

// relay returns the surface that leads to an attached desktop, or nil.
func (d *daemon) relay() *peer {
	for _, p := range d.peers {
		if p.Surface == ring.Relay && !p.dismissed {
			return p
		}
	}
	return nil
}

func (d *daemon) greet(p *peer, m surface.Message) {
	delete(d.expected, m.ID)
	if m.Protocol != surface.Protocol {
		d.dismiss(p, "another version of Ring is running: answer or close its rings, and try again")
		return
	}
	if old := d.relay(); old != nil && m.Identity.Surface == ring.Relay {
		d.dismiss(old, "a newer relay took over")
	}
	p.Identity = m.Identity
	p.greeted = true
	if p.Surface == ring.Window {
		d.readChoices(time.Now()) // so that it agrees with what the window has read
	}
	if p.HoldsMute {
		d.board.HoldMute(true)
	}
	if p.Surface == ring.Window && !d.windowConnected(p) {
		d.dismiss(p, "")
	}
}

func (d *daemon) receive(p *peer, m surface.Message, now time.Time) {
	if !p.greeted {
		d.greet(p, m)
		return
	}
	switch m.Kind {
	case surface.Shown:
		d.board.Shown(m.ID, p.Surface, now)
	case surface.Draft:
		d.board.Write(m.ID, p.texts.Restore(m), now)
		d.drawn(p.window, m.ID)
	case surface.Submit:
		if p.Surface == ring.Phone && d.isOtherRing(m.ID, m.Digest) {
			p.reply(ring.ErrLate)
			return
		}
		d.honourEarlier(m.ID, now)
		// With no reply, the surface tries the daemon that has taken over.
		if err := d.board.Submit(m.ID, m.Outcome, p.Surface, now); !errors.Is(err, ipc.ErrServed) {
			p.reply(err)
		}
	case surface.Touched:
		d.board.Touch(now)
		d.phone.touched = now
	case surface.Mute:
		d.pause(config.Mute, m.Pause, now)
		d.board.HoldMute(m.Held)
		p.reply(nil)
	case surface.Snooze:
		d.pause(config.Snooze, m.Pause, now)
		p.reply(nil)
	case surface.Drawing:
		if p.window != nil {
			p.window.drawing = m.ID
			delete(d.falseStarts, p.Display.Name())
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
		if place := d.places[d.board.Get(m.ID)]; place != nil {
			place.phone.unreachable = m.Reason
		}
	case surface.Show:
		p.reply(d.show(p.Display, now))
	}
}

// honourEarlier keeps the first answer first. If a temp cleaner took the response
// and the locks, this daemon may have a ring that another has ended.
func (d *daemon) honourEarlier(id string, now time.Time) {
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

// show ends a snooze, and passes the request on to that display's window, or
// else to the newest ring's.
func (d *daemon) show(display ring.Display, now time.Time) error {
	if d.board.IsSnoozed() {
		d.pause(config.Snooze, ring.PauseFor(0, now), now)
		d.route(d.host.LeaseEnd().After(now), now)
	}
	w := d.windows[display.Name()]
	if w == nil {
		w = d.newestWindow(func(*board.Ring) bool { return true })
	}
	switch {
	case w != nil:
		w.summoned = true
		return nil
	case len(d.board.Rings()) == 0:
		return errors.New("no ring is open")
	}
	return errors.New("no ring is in a window: see `ring-mcp list`")
}
