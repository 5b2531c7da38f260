package ask

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// showWait is long enough for a fallback, and keeps a call that must not wait under 5 s.
const showWait = 4800 * time.Millisecond

var withdrawn = ring.Outcome{Status: ring.Withdrawn}

// A Wait follows one ring to its outcome.
type Wait struct {
	ID       string
	Request  ring.Request
	Detached bool

	asker   *Asker
	spool   spool
	resumed bool
	outcome ring.Outcome
	// noted is set while the spool may have this wait's file in waiters/.
	noted bool
	// waiter is the lock that the file names, for a detached ring.
	waiter *ipc.Owner
	// hookNote is what to leave for hooks, if the answer comes after a cancel.
	hookNote atomic.Pointer[ipc.Uncollected]
	// uncollected is set if the outcome was left in the spool for hooks.
	uncollected bool

	cancelled, unawaited atomic.Bool
	woken                chan struct{}
	shown, ready, done   chan struct{}
	setShown, setReady   func()
}

func (a *Asker) newWait(id string, detached bool) *Wait {
	w := &Wait{
		ID: id, Detached: detached, asker: a, woken: make(chan struct{}, 1),
		shown: make(chan struct{}), ready: make(chan struct{}), done: make(chan struct{}),
	}
	w.setReady = sync.OnceFunc(func() { close(w.ready) })
	overdue := time.AfterFunc(showWait, w.setReady)
	w.setShown = sync.OnceFunc(func() {
		close(w.shown)
		overdue.Stop()
		w.setReady()
	})
	return w
}

// Shown closes when a surface has shown the ring, or it has ended.
func (w *Wait) Shown() <-chan struct{} { return w.shown }

// Ready is Shown for a caller that must go on. It also closes, within 5 s, for
// a ring that has to wait for its surface, as behind a broken link.
func (w *Wait) Ready() <-chan struct{} { return w.ready }

// Done closes when the ring has ended.
func (w *Wait) Done() <-chan struct{} { return w.done }

// IsShown reports whether Shown has closed.
func (w *Wait) IsShown() bool { return isClosed(w.shown) }

// IsDone reports whether the ring has ended.
func (w *Wait) IsDone() bool { return isClosed(w.done) }

// HasEnded is IsDone, and also knows of an outcome that has yet to be read from the spool.
func (w *Wait) HasEnded() bool { return w.IsDone() || w.spool.Spool != nil && w.spool.Look(w.ID).Ended }

func isClosed(c <-chan struct{}) bool {
	select {
	case <-c:
		return true
	default:
		return false
	}
}

// SetCancelled says whether the answer is no longer wanted. A cancelled ring goes
// unless it has a draft, so it may yet end with an answer.
func (w *Wait) SetCancelled(cancelled bool) {
	w.cancelled.Store(cancelled)
	w.wakeUp()
}

func (w *Wait) wakeUp() {
	select {
	case w.woken <- struct{}{}:
	default:
	}
}

// Outcome waits for the ring to end.
func (w *Wait) Outcome() ring.Outcome {
	<-w.done
	return w.outcome
}

// Collect is Outcome for the one who passes it on. Until then a detached ring's
// outcome stays in the spool, for another process to Resume.
func (w *Wait) Collect() ring.Outcome {
	switch outcome := w.Outcome(); {
	case outcome.Status == ring.Withdrawn || !w.staysInSpool():
	case w.resumed:
		w.spool.MarkCollected(w.ID)
	default:
		w.spool.Forget(w.ID)
	}
	return w.outcome
}

// IsCollectedElsewhere reports whether a process that resumed the ring has passed its outcome on.
func (w *Wait) IsCollectedElsewhere() bool {
	return w.staysInSpool() && !w.resumed && w.spool.IsCollected(w.ID)
}

func (w *Wait) staysInSpool() bool {
	return w.spool.Spool != nil && (w.Detached || w.IsDone() && w.uncollected)
}

// HasDraft reports whether the ring is open and the person has begun to answer it.
func (w *Wait) HasDraft() bool { return w.spool.Spool != nil && !w.spool.Draft(w.ID).IsEmpty() }
