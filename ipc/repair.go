package ipc

import (
	"errors"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// checkServing takes the locks again if a cleaner has deleted them, unless another daemon has.
func (in *Inbox) checkServing() error {
	if !in.isClosed() && !in.locks.serving.isIntact() && !in.repairing {
		in.repair()
	}
	if in.isClosed() {
		return ErrServed
	}
	return nil
}

// repair puts back what a temp cleaner took.
func (in *Inbox) repair() {
	in.repairing = true // a refusal that it writes must not start another
	defer func() { in.repairing = false }()
	for id, e := range in.open {
		if e.status == Arrived || e.tabFile != nil {
			in.spool.restoreCopies(id, e.copies)
		}
		if e.tabFile != nil && !in.spool.has(tabs, id) {
			_ = in.spool.writeTab(id, *e.tabFile, false) // the next edit tries again
		}
		if e.request.Owner == "" && e.status == Arrived && !in.spool.has(requests, id) && !in.spool.has(cancelled, id) {
			_ = in.spool.Post(id, e.request) // if this fails, the ring counts as cancelled
		}
	}
	in.repairLease()
	if errors.Is(in.takeLocks(), ErrServed) {
		in.closeLocked()
		return
	}
	in.examineAll()
}

// staysGone tells a file that was deleted on purpose from one that a cleaner
// took, which someone is about to put back. Until it can tell, it reports false
// and has the file examined again.
func (in *Inbox) staysGone(id string, missingSince *time.Time) bool {
	if missingSince.IsZero() {
		*missingSince = time.Now()
		time.AfterFunc(RepairTime, func() { in.reexamine(id) })
	}
	return time.Since(*missingSince) >= RepairTime
}

// repeatTime is how long after its end a ring's request may still come back.
const repeatTime = 5 * time.Second

// isRepeat reports whether an asker has put a request back, after a cleaner,
// just as its ring ended. It then sees that the response is there.
func (in *Inbox) isRepeat(id string, request ring.Request) bool {
	if request.Owner != "" && in.spool.has(responses, id) {
		return true
	}
	last, ok := in.ended[id]
	return ok && isID(id) && last.created.Equal(request.Created) && in.respond(id, last.outcome) == nil
}

// An endedRing is one that has just had its response.
type endedRing struct {
	created time.Time
	outcome ring.Outcome
}

func (in *Inbox) noteEnded(id string, e *entry, outcome ring.Outcome) {
	in.ended[id] = endedRing{e.request.Created, outcome}
	time.AfterFunc(repeatTime, func() { in.locked(func() { delete(in.ended, id) }) })
}
