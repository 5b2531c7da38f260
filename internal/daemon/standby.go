package daemon

import (
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/daemon/board"
)

// keepStandby sees that someone is left to restart this daemon. During a snooze
// there is no window, and a ring that outlives its asker has nobody else.
func (d *daemon) keepStandby() {
	needed := d.board.IsSnoozed() && slices.ContainsFunc(d.board.Rings(), func(r *board.Ring) bool { return r.Request.Owner == "" })
	connected := false
	for _, p := range d.peers {
		switch {
		case !p.StandsBy || p.toldBye:
		case needed:
			connected = true
		default:
			d.sendBye(p, "")
		}
	}
	if connected || !needed {
		d.standbyStarting = false
	} else if !d.standbyStarting { // one that never connects is not tried again
		d.standbyStarting = true
		d.host.StartStandby()
	}
}
