package ipc

import (
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Change tells the daemon what became of a ring in the spool.
type Change struct {
	Kind ChangeKind
	ID   string
	// Saved holds the request, and what an earlier daemon had kept.
	ring.Saved
}

// ChangeKind is the kind of a Change.
type ChangeKind int

const (
	// Arrived opens a ring. For one that is open, it undoes Cancelled.
	Arrived ChangeKind = iota
	// Cancelled means that the asker has stopped waiting but can still take an answer.
	Cancelled
	// Orphaned means that the asker is gone.
	Orphaned
	// Unawaited means that nobody waits for the ring now, although it stays. Awaited undoes it.
	Unawaited
	Awaited
)

// An Inbox is the daemon's end of the spool: its rings, and the address at
// which surfaces connect.
type Inbox struct {
	spool       *Spool
	watcher     *watcher
	changes     chan []Change
	connections chan io.ReadWriteCloser
	queued      chan struct{}
	closed      chan struct{}

	mu            sync.Mutex
	seat          seat
	since         time.Time
	repairing     bool
	address       os.FileInfo
	listener      net.Listener
	lease         leaseCopy
	open          map[string]*entry
	ended         map[string]ended
	watchedOwners map[string]bool
	queue         []Change
}

// An entry is an open ring.
type entry struct {
	request ring.Request
	// told is the last of Arrived, Cancelled and Orphaned that the daemon was sent.
	told ChangeKind
	// kept is the content of the tab file, once there is one.
	kept *ring.Saved
	// missed is when the request was first found gone.
	missed time.Time
	copies heldCopies
	// waiter is the owner that is noted as waiting, and unawaited what the daemon was last told.
	waiter    string
	unawaited bool
}

// Serve makes this process the spool's one daemon.
func (s *Spool) Serve() (*Inbox, error) {
	in := &Inbox{
		spool: s, changes: make(chan []Change, 1), connections: make(chan io.ReadWriteCloser),
		queued: make(chan struct{}, 1), closed: make(chan struct{}),
		seat: s.newSeat(), open: map[string]*entry{}, ended: map[string]ended{}, watchedOwners: map[string]bool{},
	}
	err := in.takeSeat()
	if err == nil {
		in.watcher, err = s.watch(requests, cancelled, waiters)
	}
	if err != nil {
		in.leaveSeat()
		return nil, err
	}
	in.locked(func() {
		in.sweep()
		in.examineAll()
		in.sweepCopies()
	})
	in.changes <- in.takeQueue()
	go in.deliver()
	go in.watcher.run(in.reexamine, func() { in.locked(in.repair) }, func() bool { return !in.isClosed() })
	return in, nil
}

// Changes delivers batches, oldest ring first. The first batch comes at once,
// and any may be empty. The channel closes when this daemon no longer serves.
func (in *Inbox) Changes() <-chan []Change { return in.changes }

// Keep tells the asker that its ring has been shown, and saves it for the next daemon.
func (in *Inbox) Keep(id string, saved ring.Saved) (err error) {
	in.locked(func() {
		if e := in.open[id]; e != nil {
			err = in.spool.writeTab(id, saved, e.kept == nil)
			e.kept = &saved
		}
	})
	return err
}

// Finish ends a ring. After an error the ring is still open.
func (in *Inbox) Finish(id string, outcome ring.Outcome) error {
	in.mu.Lock()
	defer in.mu.Unlock()
	if err := in.checkServing(); err != nil {
		return err
	}
	e := in.open[id]
	switch {
	case e == nil:
		return nil
	case e.told == Orphaned:
		in.spool.remove(id, requests, tabs, cancelled)
	case outcome.Status != ring.Withdrawn:
		if err := in.respond(id, outcome); err != nil {
			return err
		}
		in.spool.remove(id, requests, tabs, cancelled)
		in.noteEnded(id, e, outcome)
	case e.told == Cancelled:
		in.spool.remove(id, tabs, cancelled)
	default:
		return nil // posted again meanwhile: the change that reopens it is on its way
	}
	e.copies.close()
	in.spool.remove(id, attachments, waiters)
	delete(in.open, id)
	return nil
}

// ServingSince is when this daemon last took the locks. Before then, another may have ended rings.
func (in *Inbox) ServingSince() time.Time {
	in.mu.Lock()
	defer in.mu.Unlock()
	_ = in.checkServing() // Finish reports it
	return in.since
}

// checkServing takes the locks again if a cleaner has deleted them, unless another daemon has.
func (in *Inbox) checkServing() error {
	if !in.isClosed() && !in.seat.serving.isIntact() && !in.repairing {
		in.repair()
	}
	if in.isClosed() {
		return ErrServed
	}
	return nil
}

// Leave stops serving, unless a ring is open or has just arrived.
func (in *Inbox) Leave() bool {
	in.locked(func() {
		if len(in.open) > 0 {
			return
		}
		// An asker writes and then looks for the lock, so after this last look
		// any new request brings its own daemon.
		in.leaveSeat()
		if len(in.spool.list(requests)) > 0 && in.takeSeat() == nil {
			in.examineAll()
		}
		if len(in.open) == 0 {
			in.shut()
		}
	})
	return in.isClosed()
}

// Close stops serving, and leaves the open rings to the next daemon.
func (in *Inbox) Close() { in.locked(in.shut) }

func (in *Inbox) shut() {
	close(in.closed)
	in.leaveSeat()
	for _, e := range in.open {
		e.copies.close()
	}
}

func (in *Inbox) isClosed() bool {
	select {
	case <-in.closed:
		return true
	default:
		return false
	}
}

// locked runs do under the mutex, as long as this daemon serves.
func (in *Inbox) locked(do func()) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if !in.isClosed() {
		do()
	}
}

// repair puts back what a temp cleaner took.
func (in *Inbox) repair() {
	in.repairing = true // a refusal that it writes must not start another
	defer func() { in.repairing = false }()
	for id, e := range in.open {
		if e.told == Arrived || e.kept != nil {
			in.spool.restoreCopies(id, e.copies)
		}
		if e.kept != nil && !in.spool.has(tabs, id) {
			_ = in.spool.writeTab(id, *e.kept, false) // the next edit tries again
		}
		if e.request.Owner == "" && e.told == Arrived && !in.spool.has(requests, id) && !in.spool.has(cancelled, id) {
			_ = in.spool.Post(id, e.request) // if this fails, the ring counts as cancelled
		}
	}
	in.repairLease()
	if errors.Is(in.takeSeat(), ErrServed) {
		in.shut()
		return
	}
	in.examineAll()
}

func (in *Inbox) tell(id string, e *entry, kind ChangeKind) {
	e.told = kind
	in.enqueue(id, e, kind)
}

func (in *Inbox) enqueue(id string, e *entry, kind ChangeKind) {
	change := Change{Kind: kind, ID: id, Saved: ring.Saved{Request: e.request}}
	if e.kept != nil {
		change.Saved = *e.kept
	}
	in.queue = append(in.queue, change)
	signal(in.queued)
}

func (in *Inbox) takeQueue() (batch []Change) {
	in.locked(func() { batch, in.queue = in.queue, nil })
	slices.SortStableFunc(batch, func(a, b Change) int { return a.Request.Created.Compare(b.Request.Created) })
	return batch
}

func (in *Inbox) deliver() {
	defer close(in.changes)
	for {
		select {
		case <-in.queued:
		case <-in.closed:
			return
		}
		select {
		case in.changes <- in.takeQueue():
		case <-in.closed:
			return
		}
	}
}
