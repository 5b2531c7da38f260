package daemon

import (
	"fmt"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface"
)

// A window is pinged once after it has been sent news, and never otherwise. The
// reply comes from a goroutine that does not wait for the screen, so a display
// that is asleep, locked or stalled does not hold it up.
const (
	// pingDelay leaves time to draw the news, which may be what makes a window hang.
	pingDelay = time.Second
	// hangLimit allows for a machine that is swapping.
	hangLimit = 20 * time.Second
)

func (d *daemon) pingSoon(w *window) {
	if w.pingDue {
		return
	}
	w.pingDue = true
	d.after(pingDelay, func() {
		w.pingDue = false
		if w.peer.window != w {
			return
		}
		w.peer.Send(surface.Message{Kind: surface.Ping})
		w.peer.Send(surface.Message{Kind: surface.Synced})
		d.awaitPong(w)
	})
}

// awaitPong waits in two halves. A machine that sleeps can use up only one, so
// the window always gets the other.
func (d *daemon) awaitPong(w *window) {
	pongs := w.pongs
	ifSilent := func(then func()) {
		d.after(hangLimit/2, func() {
			if w.peer.window == w && w.pongs == pongs {
				then()
			}
		})
	}
	ifSilent(func() { ifSilent(func() { d.windowHung(w) }) })
}

// windowHung ends a window as if it had crashed, so route starts another.
func (d *daemon) windowHung(w *window) {
	d.cutOff(w.peer)
	w.hung = true
	d.windowEnded(w, fmt.Sprintf("ring-mcp-ui did not respond for %v", hangLimit))
}

// cutOff is for a surface that does not respond. A window would stay on top of the screen, so it is killed.
func (d *daemon) cutOff(p *peer) {
	if p.Err() == nil && p.Process.ID != 0 {
		d.host.Kill(p.Process)
	}
	p.hangUp()
}
