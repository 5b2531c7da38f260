// Package daemon runs the board. It takes rings from the spool, decides where
// each is shown, starts and revives windows, and falls back when nothing can
// show a ring. It exits when no ring and no surface is left.
//
// The goroutine that calls Serve owns the board and all else here. The others
// only wait for something, and then pass it a function to run.
package daemon

import (
	"context"
	"io"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/board"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	// surfacesLimit is how long a new daemon waits for the surfaces that are running.
	surfacesLimit = 2 * time.Second
	surfacesPoll  = 20 * time.Millisecond
)

// A Host is everything outside the daemon.
type Host interface {
	board.Store
	// Changes, Connections, LeaseEnd, ServingSince and Leave are those of ipc.Inbox.
	Changes() <-chan []ipc.Change
	Connections() <-chan io.ReadWriteCloser
	LeaseEnd() time.Time
	ServingSince() time.Time
	Leave() bool

	// Earlier returns the outcome that an earlier daemon gave the ring, if one did.
	Earlier(id string, request ring.Request) (ring.Outcome, bool)

	// Surfaces names the surfaces that are running, connected or not.
	Surfaces() []string
	// Display is for rings that name none, while no window is open.
	Display() ring.Display
	StartWindow(ring.Display) (launch.Process, error)
	// IsPaired reports whether there is a phone for StartPhone to serve.
	IsPaired() bool
	StartPhone(ring.Display) (launch.Process, error)
	// Kill ends a window's process, which need not be a child of this one.
	Kill(ring.Process)
	// Explain adds what a window logged to the words for its end.
	Explain(ended string) string

	// Choices, LastPause and SavePause are those of package config.
	Choices() config.Choices
	LastPause(config.PauseKind) ring.Pause
	SavePause(config.PauseKind, ring.Pause)

	// Announce and TellLoss are those of package notify. They take their time.
	Announce(request ring.Request, cause string) ring.Outcome
	TellLoss(title, why string)
}

type daemon struct {
	host  Host
	board *board.Board
	jobs  chan func()
	done  chan struct{}
	// notifying counts the notifications that are on their way.
	notifying sync.WaitGroup

	// expected holds the surfaces that have yet to connect. Nothing is decided without them.
	expected   map[string]bool
	peers      []*peer
	windows    map[string]*window // by their display's name
	placements map[*board.Ring]*placement
	// failedStarts counts, by display, the windows in a row that ended before they drew anything.
	failedStarts map[string]int
	// lastEditors holds, by display, the window in which a draft was last changed.
	lastEditors map[string]ring.Process
	phone       phoneState

	choices config.Choices
	// saved holds the pauses as they were last read.
	saved map[config.PauseKind]ring.Pause
}

// Serve returns when there is nothing left to do, another daemon has taken
// over, or ctx ends. Rings that are open then stay in the spool.
func Serve(ctx context.Context, host Host) {
	d := &daemon{
		host: host, board: board.New(host), jobs: make(chan func()), done: make(chan struct{}),
		expected: map[string]bool{}, windows: map[string]*window{}, placements: map[*board.Ring]*placement{}, failedStarts: map[string]int{},
		lastEditors: map[string]ring.Process{}, saved: map[config.PauseKind]ring.Pause{},
	}
	defer d.stop()
	for _, name := range host.Surfaces() {
		d.expected[name] = true
	}
	d.awaitSurfaces(time.Now().Add(surfacesLimit))
	d.apply(<-host.Changes())

	clock := time.NewTimer(0)
	for !d.reconcile(clock) {
		select {
		case changes, serving := <-host.Changes():
			if !serving {
				return
			}
			d.apply(changes)
		case stream := <-host.Connections():
			d.accept(stream)
		case job := <-d.jobs:
			job()
		case <-clock.C:
			d.readChoices(time.Now())
		case <-ctx.Done():
			return
		}
	}
}

// awaitSurfaces polls until each expected surface has connected or exited, or the deadline has passed.
func (d *daemon) awaitSurfaces(deadline time.Time) {
	if len(d.expected) == 0 {
		return
	}
	d.after(surfacesPoll, func() {
		running := d.host.Surfaces()
		maps.DeleteFunc(d.expected, func(name string, _ bool) bool {
			return !slices.Contains(running, name) || time.Now().After(deadline)
		})
		d.awaitSurfaces(deadline)
	})
}

func (d *daemon) stop() {
	close(d.done)
	d.board.SaveDrafts(time.Now())
	for _, p := range d.peers {
		p.hangUp()
	}
	d.notifying.Wait()
}

// post runs job on the daemon's goroutine, unless that has stopped.
func (d *daemon) post(job func()) {
	select {
	case d.jobs <- job:
	case <-d.done:
	}
}

func (d *daemon) after(wait time.Duration, job func()) {
	time.AfterFunc(wait, func() { d.post(job) })
}

func (d *daemon) apply(changes []ipc.Change) {
	now := time.Now()
	d.readChoices(now)
	// A stale arrival would open the ring again, and take a second answer that nobody gets.
	for _, change := range slices.DeleteFunc(changes, ipc.Change.IsStale) {
		switch change.Kind {
		case ipc.Arrived:
			d.board.Open(change.ID, change.Saved, now)
		case ipc.Cancelled:
			d.board.Cancel(change.ID, now)
		case ipc.Unawaited, ipc.Awaited:
			d.board.SetUnawaited(change.ID, change.Kind == ipc.Unawaited)
		case ipc.Withdrawn:
			d.board.End(change.ID, ring.Outcome{Status: ring.Withdrawn}, now)
		}
	}
}

// reconcile brings the windows and every surface in line with the board. It
// reports whether the daemon has left.
func (d *daemon) reconcile(clock *time.Timer) (left bool) {
	clock.Stop()
	if len(d.expected) > 0 {
		return false
	}
	now, leaseEnd := time.Now(), d.host.LeaseEnd()
	d.board.SetRelayed(d.relay() != nil, now)
	d.board.Tick(now)
	d.route(leaseEnd.After(now), now)
	d.updatePeers(now)
	for _, loss := range d.board.TakeLosses() {
		d.notifying.Go(func() { d.host.TellLoss(loss.Title, loss.Why) })
	}
	if next := ring.Sooner(now, d.board.Next(now), d.board.NextChange(now), d.phone.next, leaseEnd); !next.IsZero() {
		clock.Reset(next.Sub(now))
	}
	isIdle := len(d.board.Rings()) == 0 && len(d.peers) == 0 && len(d.windows) == 0
	return isIdle && d.host.Leave()
}
