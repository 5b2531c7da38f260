package attention

import (
	"context"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/seat"
)

const (
	// replyLimit is for a display or a tmux that has stalled. The person is then unknown.
	replyLimit = 2 * time.Second
	// settleTime lets the desktop catch up with a terminal's report of the focus.
	settleTime = 100 * time.Millisecond
)

// Signals say which of them work for a session.
type Signals struct {
	// Window is set if its window or app is known, Pane if its very pane is, and Tmux if tmux says whether it shows that.
	Window, Pane, Tmux bool
	Desktop, Keys      bool
}

// Any is false if the person will always be unknown.
func (s Signals) Any() bool { return s != Signals{} }

// A Watch follows the person from an event on. The zero value knows nothing, for ever.
type Watch struct {
	Signals Signals

	mu      sync.Mutex
	person  Person
	changed chan struct{}
	follow  func()
}

// Start takes the first sample, and goes on until ctx ends. prompt is when the person
// sent their last one, and inSight is that of an earlier watch of the same event.
func Start(ctx context.Context, ids *ring.TerminalIDs, prompt, inSight time.Time) *Watch {
	following := make(chan struct{})
	w := &Watch{changed: make(chan struct{}), follow: sync.OnceFunc(func() { close(following) })}
	first := make(chan *sensor, 1)
	go func() {
		s := newSensor(ctx, ids, prompt)
		defer s.seat.Close()
		s.sample(0)
		ready := *s
		first <- &ready
		select {
		case <-following:
			w.run(ctx, s)
		case <-ctx.Done():
		}
	}()
	select {
	case s := <-first:
		if w.Signals, w.person = s.signals(), (Person{InSight: inSight}).After(s.last); w.Signals.Any() {
			return w
		}
	case <-time.After(replyLimit):
	}
	return &Watch{}
}

func (s *sensor) signals() Signals {
	signals := Signals{Tmux: s.where.InTmux, Desktop: s.last.HasDesktop, Keys: s.last.HasKeys}
	for _, outlet := range s.where.Outlets {
		signals.Window = signals.Window || len(outlet.Windows) > 0
		signals.Pane = signals.Pane || outlet.IsBare
	}
	return signals
}

// Person is cheap. Until Follow is called, it tells of the first sample.
func (w *Watch) Person() Person {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.person
}

// Follow returns the person, and a channel that closes at the next sample. That comes within some seconds, or is nil.
func (w *Watch) Follow() (Person, <-chan struct{}) {
	if w.follow != nil {
		w.follow()
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.person, w.changed
}

func (w *Watch) update(change func(Person) Person) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.person = change(w.person)
	close(w.changed)
	w.changed = make(chan struct{})
}

func (w *Watch) run(ctx context.Context, s *sensor) {
	reads := s.devices.watch(ctx, s.device())
	s.devices.lastRead(s.devices.all(time.Now())) // from here on, their reads are noted
	stall := func() {
		w.update(func(p Person) Person {
			p.State, p.HasStayed = Unknown, false
			return p
		})
	}
	for tick := time.NewTimer(seat.Interval); ; tick.Reset(seat.Interval) {
		count := 0
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		case <-reads:
			time.Sleep(settleTime)
			for count = 1; len(reads) > 0; count++ {
				<-reads
			}
		}
		overdue := time.AfterFunc(replyLimit, stall)
		sample := s.sample(count)
		overdue.Stop()
		w.update(func(p Person) Person { return p.After(sample) })
	}
}
