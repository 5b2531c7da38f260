package ipc

import (
	"encoding/json"
	"io"
	"net"
	"os"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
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
	locks         daemonLocks
	lockedAt      time.Time
	repairing     bool
	address       os.FileInfo
	listener      net.Listener
	lease         leaseCopy
	open          map[string]*entry
	ended         map[string]endedRing
	watchedOwners map[string]bool
	queue         []Change
}

// An entry is an open ring.
type entry struct {
	request ring.Request
	// status is the last of Arrived, Cancelled and Withdrawn that the daemon was sent.
	status ChangeKind
	// tabFile is the content of the tab file, once there is one.
	tabFile *ring.Saved
	// missingSince is when the request was first found gone.
	missingSince time.Time
	copies       heldCopies
	// waiter is the owner that is noted as waiting, and unawaited what the daemon was last told.
	waiter     string
	unawaited  bool
	isFinished bool
}

// Serve makes this process the spool's one daemon.
func (s *Spool) Serve() (*Inbox, error) {
	in := &Inbox{
		spool: s, changes: make(chan []Change, 1), connections: make(chan io.ReadWriteCloser),
		queued: make(chan struct{}, 1), closed: make(chan struct{}),
		locks: s.newDaemonLocks(), open: map[string]*entry{}, ended: map[string]endedRing{}, watchedOwners: map[string]bool{},
	}
	err := in.takeLocks()
	if err == nil {
		in.watcher, err = s.watch(requests, cancelled, waiters)
	}
	if err != nil {
		in.releaseLocks()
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

// Keep tells the asker that its ring has been shown, and saves it for the next daemon.
func (in *Inbox) Keep(id string, saved ring.Saved) (err error) {
	in.locked(func() {
		if e := in.open[id]; e != nil {
			err = in.spool.writeTab(id, saved, e.tabFile == nil)
			e.tabFile = &saved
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
	case e.status == Withdrawn:
		in.spool.remove(id, requests, tabs, cancelled)
	case outcome.Status != ring.Withdrawn:
		if err := in.respond(id, outcome); err != nil {
			return err
		}
		in.spool.remove(id, requests, tabs, cancelled)
		in.noteEnded(id, e, outcome)
	case e.status == Cancelled:
		in.spool.remove(id, tabs, cancelled)
	default:
		return nil // posted again meanwhile: the change that reopens it is on its way
	}
	e.copies.close()
	in.spool.remove(id, attachments, waiters)
	delete(in.open, id)
	e.isFinished = true
	return nil
}

// ServingSince is when this daemon last took the locks. Before then, another may have ended rings.
func (in *Inbox) ServingSince() time.Time {
	in.mu.Lock()
	defer in.mu.Unlock()
	_ = in.checkServing() // Finish reports it
	return in.lockedAt
}

// Leave stops serving, unless a ring is open or has just arrived.
func (in *Inbox) Leave() bool {
	in.locked(func() {
		if len(in.open) > 0 {
			return
		}
		// An asker writes and then looks for the lock, so after this last look
		// any new request brings its own daemon.
		in.releaseLocks()
		if len(in.spool.list(requests)) > 0 && in.takeLocks() == nil {
			in.examineAll()
		}
		if len(in.open) == 0 {
			in.closeLocked()
		}
	})
	return in.isClosed()
}

// Close stops serving, and leaves the open rings to the next daemon.
func (in *Inbox) Close() { in.locked(in.closeLocked) }

func (in *Inbox) closeLocked() {
	close(in.closed)
	in.releaseLocks()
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

// respond writes a response only while this is the one daemon. The next one
// interrupts the write before it reads any ring, so the two cannot both respond.
func (in *Inbox) respond(id string, outcome ring.Outcome) error {
	outcome = outcome.ForCaller()
	data, err := json.Marshal(responseFile{responseVersion, outcome, outcome.String()})
	if err != nil {
		return err
	}
	return in.spool.create(func() error {
		return atomicfile.WriteIf(in.spool.file(responses, id), append(data, '\n'), in.checkServing)
	})
}
