// Package ask writes a request, sees that a daemon runs, and waits for the response.
package ask

import (
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// ErrUnknown means that the spool has no ring with that id.
var ErrUnknown = errors.New("no such ring")

// An Asker opens rings. They go when it is closed or its process dies, except
// the detached ones.
type Asker struct {
	log    io.Writer
	open   func() (spool, error)
	closed chan struct{}
	waits  sync.WaitGroup

	// The owner's lock is held while any ring names it.
	mu    sync.Mutex
	owner *ipc.Owner
	owned int
}

// New returns an Asker that notes on log each ring that nobody was shown.
func New(log io.Writer) *Asker { return &Asker{log: log, open: openSpool, closed: make(chan struct{})} }

// Close withdraws the rings that are not detached, and ends every Wait.
func (a *Asker) Close() {
	close(a.closed)
	a.waits.Wait()
}

// Ask waits for the outcome of one ring. If ctx ends first, the ring goes.
func Ask(ctx context.Context, request ring.Request, log io.Writer) ring.Outcome {
	a := New(log)
	defer a.Close()
	w := a.Start(request)
	select {
	case <-w.Done():
		return w.Outcome()
	case <-ctx.Done():
		return withdrawn
	}
}

// Start opens a ring.
func (a *Asker) Start(request ring.Request) *Wait { return a.start(request, false) }

// StartDetached opens a ring that outlives the asker.
func (a *Asker) StartDetached(request ring.Request) *Wait { return a.start(request, true) }

func (a *Asker) start(request ring.Request, detached bool) *Wait {
	if request.Created.IsZero() {
		request.Created = time.Now()
	}
	request.Display = config.Display()
	request.Detached = detached
	w := a.newWait(ipc.NewID(), detached)
	w.unawaited.Store(detached)
	w.Request = request
	settings, err := config.Read()
	if err := errors.Join(err, request.Validate()); err != nil {
		w.end(ring.Outcome{Status: ring.Refused, Reason: err.Error()})
		return w
	}
	if settings.Disabled {
		fmt.Fprintln(a.log, "ring-mcp: RING_DISABLED is set, so a ring was not shown")
		w.end(ring.Outcome{Status: ring.Disabled})
		return w
	}
	w.spool, err = a.open()
	if err == nil && !detached { // a sandbox's own daemon would not outlive the asker
		w.spool, err = w.spool.reachable()
	}
	if err == nil && !detached {
		w.Request.Owner = a.own(w.spool)
	}
	if err == nil {
		err = w.post()
	}
	a.waits.Go(func() { w.run(err) })
	return w
}

// Resume waits for a detached ring that another process opened.
func (a *Asker) Resume(id string) (w *Wait, err error) {
	w = a.newWait(id, true)
	w.resumed = true
	w.spool, err = a.open()
	if err != nil {
		return nil, err
	}
	if w.spool.Look(id).IsUnknown() || w.spool.IsOwned(id) {
		return nil, ErrUnknown
	}
	a.waits.Go(func() { w.run(nil) })
	return w, nil
}

// own counts one more ring of the owner, and returns the owner's name.
func (a *Asker) own(s spool) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.owned == 0 {
		a.owner = s.NewOwner()
	}
	a.owned++
	return a.owner.Name
}

func (a *Asker) holdOwner() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.owner.Hold()
}

func (a *Asker) disown() {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.owned--
	if a.owned == 0 {
		a.owner.Close()
	}
}
