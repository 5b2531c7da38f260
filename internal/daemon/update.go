package daemon

import (
	"cmp"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/board"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
)

// updatePeers sends each surface what has changed for it, and sends away
// the windows that have no ring left.
func (d *daemon) updatePeers(now time.Time) {
	var ringing *window // one window plays the bell for all
	if d.board.IsRinging(now) {
		ringing = d.newestWindow((*board.Ring).IsWanted)
	}
	for _, p := range d.peers {
		if !p.greeted || p.toldBye {
			continue
		}
		batch := d.ringChanges(p, now)
		if p.window != nil || p.isWatching() {
			bell := surface.BellState{Ringing: ringing != nil && p.window == ringing, Silence: d.board.Silence(now)}
			if bell.Ringing {
				bell.Urgency = d.board.Urgency(now)
			}
			batch = append(batch, p.bellChanges(bell)...)
		}
		if len(batch) > 0 || !p.synced {
			for _, m := range append(batch, surface.Message{Kind: surface.Synced}) {
				p.Send(m)
			}
			p.synced = true
			if p.window != nil {
				d.pingSoon(p.window)
			}
		}
		if p.window != nil && p.AwaitsRing { // until it has one, or a script's ring has gone to another surface
			p.AwaitsRing = len(p.rings) == 0 && !slices.ContainsFunc(d.board.Rings(), namesNoDisplay)
		}
		if p.window != nil && len(p.rings) == 0 && !p.AwaitsRing {
			d.sendBye(p, "")
		}
	}
}

func namesNoDisplay(r *board.Ring) bool { return r.Request.Display.Name() == "" }

// newestWindow returns the window of the newest ring that counts, or nil.
func (d *daemon) newestWindow(counts func(*board.Ring) bool) *window {
	for _, r := range slices.Backward(d.board.Rings()) {
		if p := d.placements[r]; p != nil && p.display != nil && counts(r) {
			return d.windows[p.display.Name()]
		}
	}
	return nil
}

// shows reports whether the ring belongs on that surface.
func (d *daemon) shows(p *peer, r *board.Ring) bool {
	switch placement := d.placements[r]; {
	case placement == nil:
		return false
	case p.Surface == ring.Window:
		return p.window != nil && placement.isOn(p.Display.Name())
	}
	return p.Surface != "" && !r.IsOnlyADraft()
}

func (d *daemon) ringChanges(p *peer, now time.Time) (batch []surface.Message) {
	// Those that closed come first, since a script may use an id again.
	for r := range p.rings {
		if !d.shows(p, r) {
			delete(p.rings, r)
			batch = append(batch, surface.Message{Kind: surface.Closed, ID: r.ID, Reason: cmp.Or(r.Why, "it has moved to another surface")})
		}
	}
	// The ring in front gets the blame for a crash, but the fault may be another's title.
	isPlain := slices.ContainsFunc(d.board.Rings(), func(r *board.Ring) bool {
		return d.shows(p, r) && len(d.placements[r].crashes) >= plainAfter
	})
	for _, r := range d.board.Rings() {
		if !d.shows(p, r) {
			continue
		}
		state := r.State()
		state.Plain = isPlain
		if p.Surface == ring.Phone {
			state.Push = d.placements[r].phone.push
		}
		sent, isOpen := p.rings[r]
		if isOpen && sent == state {
			continue
		}
		p.rings[r] = state
		m := surface.Message{Kind: surface.Changed, ID: r.ID}.WithState(state, now)
		if !isOpen {
			m.Kind = surface.Opened
			m.Request = new(r.Request)
		}
		if !isOpen && p.Surface == ring.Window {
			m.Draft = r.Draft
		}
		batch = append(batch, m)
	}
	return batch
}

func (p *peer) bellChanges(bell surface.BellState) (batch []surface.Message) {
	if bell != p.bell || !p.synced {
		p.bell = bell
		batch = append(batch, surface.Message{Kind: surface.Bell, Bell: bell})
	}
	if p.window != nil && p.window.summoned {
		p.window.summoned = false
		batch = append(batch, surface.Message{Kind: surface.Show})
	}
	return batch
}
