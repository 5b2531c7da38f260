package ipc

import "os"

// A waiterFile says who waits for a ring, where that differs from what its
// request says. With no owner, or a dead one, nobody does.
type waiterFile struct {
	Owner string `json:"owner,omitempty"`
}

// Waiter returns the owner that is noted as waiting for a ring. It is empty if
// the note says that nobody is.
func (s *Spool) Waiter(id string) (owner string, noted bool) {
	file, err := read(s.file(waiters, id), parseJSON[waiterFile])
	return file.Owner, err == nil
}

// NoteWaiter says who waits for a ring: an owner that holds its lock, or nobody.
func (s *Spool) NoteWaiter(id, owner string) error {
	return s.write(s.file(waiters, id), waiterFile{owner})
}

// ClearWaiter leaves it to the request to say whether the ring is waited for.
func (s *Spool) ClearWaiter(id string) { s.remove(id, waiters) }

// examineWaiter tells the daemon when a ring has lost its last waiter, or got one.
func (in *Inbox) examineWaiter(id string, e *entry) {
	owner, noted := in.spool.Waiter(id)
	if owner != "" && !in.watchIfAlive(owner) {
		in.spool.ClearWaiter(id) // which wakes any other waiter, to note itself
		owner = ""
		noted = false
	}
	e.waiter = owner
	unawaited := owner == "" && (noted || e.request.Detached)
	if unawaited == e.unawaited {
		return
	}
	e.unawaited = unawaited
	if unawaited {
		in.enqueue(id, e, Unawaited)
	} else {
		in.enqueue(id, e, Awaited)
	}
}

// watchIfAlive reports whether the owner is alive, and if so sees that its death is noticed.
func (in *Inbox) watchIfAlive(owner string) bool {
	if !in.watchedOwners[owner] && in.spool.IsAlive(owner) {
		in.watchedOwners[owner] = true
		go in.watchOwner(owner)
	}
	return in.watchedOwners[owner]
}

func (in *Inbox) watchOwner(owner string) {
	path := in.spool.lockPath(owners, owner)
	awaitRelease(path)
	in.locked(func() {
		_ = os.Remove(path)
		delete(in.watchedOwners, owner)
		for id, e := range in.open {
			if e.request.Owner == owner {
				in.setStatus(id, e, Withdrawn)
			} else if e.waiter == owner {
				in.examineWaiter(id, e)
			}
		}
	})
}
