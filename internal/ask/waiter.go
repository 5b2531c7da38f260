package ask

// SetUnawaited says whether the ring stays open although nobody is waiting for it,
// which its tab then says. A ring starts so only with StartDetached.
func (w *Wait) SetUnawaited(unawaited bool) {
	w.unawaited.Store(unawaited)
	w.wakeUp()
}

// noteWaiter brings the ring's file in waiters/ up to date. If that fails, only
// the tab's line on who waits is wrong.
func (w *Wait) noteWaiter() {
	if w.unawaited.Load() == w.Detached { // as the request says
		w.clearWaiter()
		return
	}
	if w.Detached && w.waiter == nil {
		w.waiter = w.spool.NewOwner()
	}
	w.noted = true
	var owner string
	if w.waiter != nil {
		if w.waiter.Hold() != nil {
			return
		}
		owner = w.waiter.Name
	}
	if _, noted := w.spool.Waiter(w.ID); !noted { // else another process waits too
		_ = w.spool.NoteWaiter(w.ID, owner)
	}
}

func (w *Wait) clearWaiter() {
	if !w.noted {
		return
	}
	w.noted = false
	if owner, _ := w.spool.Waiter(w.ID); w.waiter == nil || owner == w.waiter.Name {
		w.spool.ClearWaiter(w.ID)
	}
	if w.waiter != nil {
		w.waiter.Close()
		w.waiter = nil
	}
}
