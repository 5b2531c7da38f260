package daemon

import (
	"fmt"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// helloLimit is how long a window's process may take to connect. Once it
	// has, its first frame may take any time.
	helloLimit = 30 * time.Second
	// maxFailedStarts is how many windows in a row may end before they draw anything.
	maxFailedStarts = 3

	// Once a ring has crashed a window plainAfter times, that window shows only plain text.
	plainAfter = 2
)

// A window is one display's window process.
type window struct {
	display ring.Display
	// peer is nil until the process has connected.
	peer *peer
	// drawing is the id of the ring in front.
	drawing string
	// summoned is set until the window has been told that the person asked for it.
	summoned bool

	pingDue bool
	pongs   int
	hung    bool
}

func (d *daemon) startWindow(display ring.Display) {
	process, err := d.host.StartWindow(display)
	if err != nil {
		d.giveUpDisplay(display, err.Error())
		return
	}
	w := &window{display: display}
	d.windows[display.Name()] = w
	isStarting := func() bool { return d.windows[display.Name()] == w && w.peer == nil }
	go func() {
		select {
		case ended := <-process.Ended:
			d.post(func() {
				if isStarting() {
					d.windowEnded(w, ended)
				}
			})
		case <-time.After(helloLimit):
			d.post(func() {
				if isStarting() {
					process.Kill()
					d.windowFailed(w, fmt.Sprintf("ring-mcp-ui did not start within %v", helloLimit))
				}
			})
		case <-d.done:
		}
	}()
}

// windowConnected reports whether p is now its display's window. It need not be
// a process that this daemon started.
func (d *daemon) windowConnected(p *peer) bool {
	name := p.Display.Name()
	if editor, ok := d.lastEditors[name]; ok && p.HasRings && p.Process != editor {
		return false // it stalled, and its drafts would replace what has been typed since
	}
	other := d.windows[name]
	if other != nil && other.peer != nil {
		if !p.HasRings || other.peer.HasRings {
			return false
		}
		d.sendBye(other.peer, "") // the one from before this daemon has the drafts
	}
	p.window = &window{display: p.Display, peer: p, summoned: other != nil && other.summoned}
	d.windows[name] = p.window
	return true
}

func (d *daemon) forgetWindow(w *window) {
	delete(d.windows, w.display.Name())
	if w.peer != nil {
		w.peer.window = nil
	}
}

// windowFailed is for a window that cannot open, so that no other is tried on its display.
func (d *daemon) windowFailed(w *window, cause string) {
	d.forgetWindow(w)
	d.giveUpDisplay(w.display, cause)
}

// windowEnded is for a window that died or hung. Its rings stay on its display, so route starts another.
func (d *daemon) windowEnded(w *window, ended string) {
	d.forgetWindow(w)
	cause := d.host.Explain(ended)
	if w.drawing == "" {
		d.failedStarts[w.display.Name()]++
		if d.failedStarts[w.display.Name()] == maxFailedStarts {
			d.giveUpDisplay(w.display, "the window keeps ending as it starts: "+cause)
		}
		return
	}
	p := d.placements[d.board.Get(w.drawing)]
	if p == nil {
		return
	}
	p.crashes = append(p.crashes, time.Now())
	keepsHanging := w.hung && len(p.crashes) >= launch.MaxFailures // hangs are too slow to fit in a minute
	if keepsHanging || p.crashes.AreTooMany(time.Now()) {
		p.banned = true
		p.display = nil
		p.cause = "the window keeps crashing while it shows this ring: " + cause
		d.forgetCrashes(w.display)
	}
}

// forgetCrashes clears the rings that shared a window with the one at fault.
func (d *daemon) forgetCrashes(display ring.Display) {
	for _, p := range d.placements {
		if p.isOn(display.Name()) {
			p.crashes = nil
		}
	}
}
