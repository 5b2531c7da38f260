package daemon

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/board"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A placement is where a ring is shown, and what has gone wrong with that.
type placement struct {
	// display has the ring's window. It is nil if the ring is in none.
	display *ring.Display
	// failed lists the displays on which no window could open, and cause is the first one's reason.
	failed []ring.Display
	cause  string
	// crashes are those that the ring is blamed for.
	crashes launch.Failures
	// banned keeps the ring out of every window.
	banned      bool
	fallingBack bool
	phone       phonePlacement
}

// route finds a window for each ring that needs one, and falls back for a ring
// that no surface has and none is expected for.
func (d *daemon) route(leased bool, now time.Time) {
	relayed := d.relay() != nil
	snoozed := d.board.IsSnoozed()
	isElsewhere := relayed || slices.ContainsFunc(d.peers, (*peer).isWatching)
	awaitsSurface := snoozed || leased || isElsewhere
	for _, r := range slices.Clone(d.board.Rings()) {
		p := d.placements[r]
		if p == nil {
			p = new(placement)
			d.placements[r] = p
		}
		if snoozed || r.IsPutAway() || relayed && r.Draft.IsEmpty() { // a draft stays where it is being written
			p.display = nil
		} else {
			d.findWindow(r, p)
		}
		awaitsPhone := d.routeToPhone(r, p, p.display == nil && !isElsewhere, now)
		if p.display == nil && !awaitsSurface && !r.IsPutAway() && !awaitsPhone {
			d.fallBack(r, p, now)
		}
	}
	maps.DeleteFunc(d.placements, func(r *board.Ring, _ *placement) bool { return d.board.Get(r.ID) != r })
}

// findWindow leaves the ring with a window that is open or starting, or with none.
func (d *daemon) findWindow(r *board.Ring, p *placement) {
	for p.display == nil || d.windows[p.display.Name()] == nil {
		if p.display == nil {
			p.display = d.chooseDisplay(r.Request.Display, p)
		}
		if p.display == nil {
			return
		}
		if d.windows[p.display.Name()] == nil {
			d.startWindow(*p.display)
		}
	}
}

// chooseDisplay prefers the asker's own, and then one that has a window anyway.
func (d *daemon) chooseDisplay(own ring.Display, p *placement) *ring.Display {
	if p.banned || p.fallingBack {
		return nil
	}
	var choices []ring.Display
	if own.Name() != "" {
		choices = append(choices, own)
	}
	for _, name := range slices.Sorted(maps.Keys(d.windows)) {
		choices = append(choices, d.windows[name].display)
	}
	if own.Name() == "" {
		choices = append(choices, d.host.Display())
	}
	for _, display := range choices {
		if !slices.Contains(p.failed, display) {
			return &display
		}
	}
	return nil
}

// giveUpDisplay takes the rings away from a display on which no window can open.
// One whose asker has other credentials for that display gets to try them.
func (d *daemon) giveUpDisplay(display ring.Display, cause string) {
	delete(d.failedStarts, display.Name())
	for _, p := range d.placements {
		if p.isOn(display.Name()) {
			p.display = nil
			p.failed = append(p.failed, display)
			p.cause = cmp.Or(p.cause, cause)
		}
	}
}

func (p *placement) isOn(name string) bool { return p.display != nil && p.display.Name() == name }

func (d *daemon) fallBack(r *board.Ring, p *placement, now time.Time) {
	switch {
	case p.fallingBack || r.IsEnding():
	case r.Cancelled:
		d.board.End(r.ID, ring.Outcome{Status: ring.Withdrawn}, now)
	default:
		p.fallingBack = true
		request := r.Request
		cause := p.whyNotShown()
		d.notifying.Go(func() {
			outcome := d.host.Announce(request, cause)
			d.post(func() {
				if d.board.Get(r.ID) == r {
					d.board.End(r.ID, outcome, time.Now())
				}
			})
		})
	}
}
