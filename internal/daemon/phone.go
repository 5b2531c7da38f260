package daemon

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/board"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// listenAfter keeps the phone's program from slowing a window's start.
	listenAfter = 3 * time.Second
	// latestPush is how long input on the desktop can hold a push back.
	latestPush = 10 * time.Minute
)

// phoneState is what the daemon knows of the phone, whose program does the rest.
type phoneState struct {
	paired bool
	// started is set while a program that this daemon started runs.
	started bool
	// touched is the last input in a window.
	touched time.Time
	// next is when a ring is next due to be pushed, or the program to be started.
	next time.Time
}

// phonePlacement is a ring's place on the phone.
type phonePlacement struct {
	push ring.Push
	// unreachable says why the ring cannot get there.
	unreachable string
	// ends are the times at which the phone's program ended while the ring was open.
	ends   launch.Failures
	banned bool
}

// routeToPhone decides on a ring's push, and reports whether the phone is expected to show it.
func (d *daemon) routeToPhone(r *board.Ring, p *placement, isAlone bool, now time.Time) bool {
	p.phone.push = ""
	if !d.phone.paired || p.phone.banned || p.fallingBack {
		return false
	}
	created := r.Request.Created
	delay := d.choices.PhoneDelay
	listenAt := created.Add(listenAfter)
	pushAt := created.Add(max(latestPush, delay))
	idleAt := slices.MaxFunc([]time.Time{created, d.phone.touched}, time.Time.Compare).Add(delay)
	d.phone.next = ring.Sooner(now, d.phone.next, listenAt, idleAt, pushAt)
	switch {
	case r.Request.TestsPhone:
		p.phone.push = ring.PushNow
	case !r.IsWanted() || d.board.IsSnoozed() || r.IsPutAway():
	case d.board.IsQuiet(now) && isAlone:
		p.phone.push = ring.PushHeld
	case d.board.IsQuiet(now):
	case isAlone || delay == 0 || !now.Before(pushAt):
		p.phone.push = ring.PushNow
	case !now.Before(idleAt):
		p.phone.push = ring.PushIfIdle
	}
	if p.phone.push != "" || !now.Before(listenAt) {
		d.startPhone(*cmp.Or(p.display, &ring.Display{}))
	}
	return p.phone.unreachable == ""
}

func (d *daemon) hasPhone() bool {
	return d.phone.started || slices.ContainsFunc(d.peers, func(p *peer) bool { return p.Surface == ring.Phone })
}

// startPhone gives the program a display, on which it looks for the person's input.
func (d *daemon) startPhone(display ring.Display) {
	if d.hasPhone() {
		return
	}
	d.phone.started = true
	for _, p := range d.placements {
		if !p.phone.banned {
			p.phone.unreachable = "" // the new program may do better
		}
	}
	process, err := d.host.StartPhone(display)
	go func() {
		if err != nil {
			d.post(func() { d.phoneEnded(err.Error()) })
			return
		}
		select {
		case ended := <-process.Ended:
			d.post(func() { d.phoneEnded(d.host.Explain(ended)) })
		case <-d.done:
		}
	}()
}

// phoneEnded lets route start another, but not for a ring that has seen too many end.
func (d *daemon) phoneEnded(cause string) {
	now := time.Now()
	d.phone.started = false
	d.readChoices(now)
	for _, p := range d.placements {
		if p.phone.banned {
			continue
		}
		p.phone.ends = append(p.phone.ends, now)
		if p.phone.ends.AreTooMany(now) {
			p.phone.banned = true
			p.phone.unreachable = cause
		}
	}
}

// whyNotShown adds the phone's trouble to the windows'.
func (p *placement) whyNotShown() string {
	if p.phone.unreachable == "" {
		return p.cause
	}
	return strings.TrimSuffix(p.cause, ".") + "; and it cannot be sent to the paired phone: " + p.phone.unreachable
}

// isOtherRing reports whether an answer from the phone was meant for an earlier ring with that id.
func (d *daemon) isOtherRing(id, digest string) bool {
	r := d.board.Get(id)
	return r != nil && r.Request.Digest(id) != digest
}
