package mcpserver

import (
	"slices"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// maxSettled is how many ended rings ring_wait can still repeat.
const maxSettled = 200

// A ledger tracks which outcomes the model has yet to hear, and which later
// result may tell of them.
type ledger struct {
	mu      sync.Mutex
	owed    []*record
	settled []*record
}

// A record is one of the server's rings.
type record struct {
	wait *ask.Wait
	// conversation is the one that asked, or empty if the client does not say.
	conversation string
	// calls counts those that are on the ring now, and claims all that ever were.
	calls, claims int
	// idHeld is set once the model has the id of a ring that it does not wait for.
	idHeld bool
}

// find returns the wait with that id, or nil.
func (l *ledger) find(id string) *ask.Wait {
	l.mu.Lock()
	defer l.mu.Unlock()
	if r := l.recordOf(id); r != nil {
		return r.wait
	}
	return nil
}

// claim notes that a call is on the ring. It ends with deliver, postpone or abandon.
func (l *ledger) claim(wait *ask.Wait, conversation string, waits bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.recordOf(wait.ID)
	if r == nil {
		r = &record{wait: wait, conversation: conversation}
		l.owed = append(l.owed, r)
	}
	r.calls++
	r.claims++
	if waits {
		r.idHeld = wait.Detached
		wait.SetCancelled(false)
		wait.SetUnawaited(false)
	}
}

func (l *ledger) deliver(wait *ask.Wait) *record {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.recordOf(wait.ID)
	r.calls--
	l.settle(r)
	return r
}

// postpone is for a call that returns the ring's id. Unless another has come
// within grace, the tab then says that nobody is waiting.
func (l *ledger) postpone(wait *ask.Wait, grace time.Duration) *record {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.recordOf(wait.ID)
	r.calls--
	r.idHeld = wait.Detached
	claims := r.claims
	time.AfterFunc(grace, func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		if r.calls == 0 && r.claims == claims {
			wait.SetUnawaited(true)
		}
	})
	return r
}

// abandon is for a call that the client cancelled.
func (l *ledger) abandon(wait *ask.Wait) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r := l.recordOf(wait.ID)
	r.calls--
	switch {
	case r.calls > 0:
	case wait.Detached:
		wait.SetUnawaited(true)
	default:
		wait.SetCancelled(true)
	}
}

// takeLate returns the ended rings that a result in this conversation is to tell of.
func (l *ledger) takeLate(conversation string) (late []*record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range slices.Clone(l.owed) {
		switch {
		case r.calls > 0 || !r.wait.IsDone():
		case !r.isNews():
			l.settle(r)
		case r.conversation == "" || r.conversation == conversation:
			l.settle(r)
			late = append(late, r)
		}
	}
	return late
}

// isNews reports whether a ring that has ended is worth a later result's mention.
func (r *record) isNews() bool {
	if r.idHeld && r.conversation == "" { // only the id shows whose it is
		return false
	}
	status := r.wait.Outcome().Status
	return (status == ring.Answered || status == ring.NotShown) && !r.wait.IsCollectedElsewhere()
}

// oweAgain takes back what went out in a reply which nobody read.
func (l *ledger) oweAgain(told []*record) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, r := range told {
		if r.claims == 1 && !r.wait.IsDone() { // the reply held its id
			r.idHeld = false
		}
		if !slices.Contains(l.owed, r) {
			l.settled = slices.DeleteFunc(l.settled, func(other *record) bool { return other == r })
			l.owed = append(l.owed, r)
		}
	}
}

func (l *ledger) recordOf(id string) *record {
	for _, records := range [][]*record{l.owed, l.settled} {
		if i := slices.IndexFunc(records, func(r *record) bool { return r.wait.ID == id }); i >= 0 {
			return records[i]
		}
	}
	return nil
}

func (l *ledger) settle(r *record) {
	i := slices.Index(l.owed, r)
	if i < 0 {
		return
	}
	l.owed = slices.Delete(l.owed, i, i+1)
	l.settled = append(l.settled, r)
	unused := slices.IndexFunc(l.settled, func(old *record) bool { return old.calls == 0 })
	if len(l.settled) > maxSettled && unused >= 0 {
		l.settled = slices.Delete(l.settled, unused, unused+1)
	}
}
