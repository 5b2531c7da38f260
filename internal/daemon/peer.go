package daemon

import (
	"io"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/board"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
)

// responseLimit is how long a surface has to greet, or to hang up once told to.
const responseLimit = 5 * time.Second

// A peer is a connected surface.
type peer struct {
	*surface.Conn
	surface.Identity
	stream io.Closer

	greeted, toldBye bool
	// window is set while the peer is its display's window.
	window *window

	// What it has been sent.
	rings  map[*board.Ring]ring.State
	bell   surface.BellState
	synced bool
}

func (p *peer) isWatching() bool { return p.Surface == ring.Terminal && p.Watches && !p.toldBye }

func (p *peer) hangUp() {
	p.Cut(nil)
	_ = p.stream.Close()
}

func (d *daemon) accept(stream io.ReadWriteCloser) {
	p := &peer{Conn: wire.New[surface.Message](stream, stream, wire.Options{}), stream: stream, rings: map[*board.Ring]ring.State{}}
	d.peers = append(d.peers, p)
	d.after(responseLimit, func() {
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

// sendBye tells a surface to exit. Until it has, it can still send a last draft.
func (d *daemon) sendBye(p *peer, reason string) {
	if p.window != nil {
		d.forgetWindow(p.window)
	}
	p.toldBye = true
	p.Send(surface.Message{Kind: surface.Bye, Reason: reason})
	d.after(responseLimit, func() { d.cutOff(p) })
}

// relay returns the surface that leads to an attached desktop, or nil.
func (d *daemon) relay() *peer {
	for _, p := range d.peers {
		if p.Surface == ring.Relay && !p.toldBye {
			return p
		}
	}
	return nil
}

func (d *daemon) greet(p *peer, m surface.Message) {
	delete(d.expected, m.ID)
	if m.Protocol != surface.Protocol {
		d.sendBye(p, ring.OtherVersion)
		return
	}
	if old := d.relay(); old != nil && m.Identity.Surface == ring.Relay {
		d.sendBye(old, "a newer relay took over")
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
		d.sendBye(p, "")
	}
}
