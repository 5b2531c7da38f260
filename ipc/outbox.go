package ipc

import (
	"sync"
)

// An Outbox is the asking end of the spool.
type Outbox struct {
	*Spool
	watcher *watcher

	mu    sync.Mutex
	wakes map[string]map[chan struct{}]bool
}

// outboxes holds this process's outbox for each spool.
var outboxes = struct {
	sync.Mutex
	byDir map[string]*Outbox
}{byDir: map[string]*Outbox{}}

// Outbox watches for the daemon's side of rings, from the first call on.
func (s *Spool) Outbox() (*Outbox, error) {
	outboxes.Lock()
	defer outboxes.Unlock()
	if o := outboxes.byDir[s.Dir]; o != nil {
		return o, o.watcher.rewatch()
	}
	watcher, err := s.watch(requests, responses, tabs, cancelled, waiters)
	if err != nil {
		return nil, err
	}
	o := &Outbox{Spool: s, watcher: watcher, wakes: map[string]map[chan struct{}]bool{}}
	go watcher.run(o.wake, o.wakeAll, o.isInUse)
	outboxes.byDir[s.Dir] = o
	return o, nil
}

// Watch signals whenever a ring's state may have changed, until stop is called.
func (o *Outbox) Watch(id string) (changed <-chan struct{}, stop func()) {
	defer o.watcher.rewatch() //nolint:errcheck // Outbox has just reported what would make it fail
	wake := make(chan struct{}, 1)
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.wakes[id] == nil {
		o.wakes[id] = map[chan struct{}]bool{}
	}
	o.wakes[id][wake] = true
	return wake, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		delete(o.wakes[id], wake)
		if len(o.wakes[id]) == 0 {
			delete(o.wakes, id)
		}
	}
}

func (o *Outbox) isInUse() bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	return len(o.wakes) > 0
}

func (o *Outbox) wake(id string) {
	o.mu.Lock()
	defer o.mu.Unlock()
	for wake := range o.wakes[id] {
		signal(wake)
	}
}

func (o *Outbox) wakeAll() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for _, wakes := range o.wakes {
		for wake := range wakes {
			signal(wake)
		}
	}
}

func signal(wake chan<- struct{}) {
	select {
	case wake <- struct{}{}:
	default:
	}
}
