package daemon_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon"
	"github.com/ring-mcp/ring-mcp/internal/daemon/board/boardtest"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// A host runs the real daemon and real clients in a bubble, with the spool, the
// processes and the notifications in memory.
type host struct {
	*boardtest.Store
	t           *testing.T
	changes     chan []ipc.Change
	connections chan io.ReadWriteCloser
	stop        context.CancelFunc
	exited      chan struct{}
	lastID      atomic.Uint32

	mu       sync.Mutex
	started  time.Time
	leaseEnd time.Time
	earlier  map[string]ring.Outcome
	running  []string
	// start stands for a window's program. It returns how that ended, or "" once it has connected.
	start    func(ring.Display) string
	windows  map[string]*screen
	screens  []*screen
	starts   int
	kills    int
	notified []string
	choices  config.Choices
	pauses   map[config.PauseKind]ring.Pause
	phone    fakePhone
}

func onHost(t *testing.T, test func(h *host)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		h := &host{
			Store: boardtest.NewStore(t), t: t, windows: map[string]*screen{}, pauses: map[config.PauseKind]ring.Pause{},
			changes: make(chan []ipc.Change, 1), connections: make(chan io.ReadWriteCloser),
		}
		h.start = h.openWindow
		test(h)
		h.stop()
		<-h.exited
		for _, s := range h.screens {
			s.kill()
		}
	})
}

// serve starts a daemon that finds these rings in the spool.
func (h *host) serve(rings ...ipc.Change) {
	ctx, stop := context.WithCancel(context.Background())
	exited := make(chan struct{})
	h.stop, h.exited = stop, exited
	h.started = time.Now()
	h.changes <- rings
	go func() {
		defer close(exited)
		daemon.Serve(ctx, h)
	}()
	synctest.Wait()
}

func (h *host) change(changes ...ipc.Change) {
	h.changes <- changes
	synctest.Wait()
}

func (h *host) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (h *host) hasExited() bool {
	synctest.Wait()
	select {
	case <-h.exited:
		return true
	default:
		return false
	}
}

func (h *host) want(what string, got, want any) {
	h.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		h.t.Errorf("%s is %q, want %q", what, fmt.Sprint(got), fmt.Sprint(want))
	}
}

func locked[T any](mu *sync.Mutex, read func() T) T {
	mu.Lock()
	defer mu.Unlock()
	return read()
}

func (h *host) Changes() <-chan []ipc.Change           { return h.changes }
func (h *host) Connections() <-chan io.ReadWriteCloser { return h.connections }
func (h *host) Leave() bool                            { return true }
func (h *host) Display() ring.Display                  { return ring.Display{} }
func (h *host) Explain(ended string) string            { return ended + ": panic: boom" }
func (h *host) Surfaces() []string                     { return locked(&h.mu, func() []string { return h.running }) }

func (h *host) LeaseEnd() time.Time { return locked(&h.mu, func() time.Time { return h.leaseEnd }) }

func (h *host) ServingSince() time.Time { return h.started }

func (h *host) Kill(window ring.Process) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.kills++
	for _, s := range h.screens {
		if s.process == window {
			s.die()
		}
	}
}

func (h *host) Choices() config.Choices {
	return locked(&h.mu, func() config.Choices { return h.choices })
}

func (h *host) LastPause(kind config.PauseKind) ring.Pause {
	return locked(&h.mu, func() ring.Pause { return h.pauses[kind] })
}

func (h *host) SavePause(kind config.PauseKind, pause ring.Pause) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.pauses[kind] = pause
}

func (h *host) StartWindow(display ring.Display) (launch.Process, error) {
	ended := make(chan string, 1)
	go func() {
		h.mu.Lock()
		h.starts++
		h.mu.Unlock()
		if how := h.start(display); how != "" {
			ended <- how
		}
	}()
	return launch.Process{Ended: ended, Kill: func() {}}, nil
}

func (h *host) Announce(request ring.Request, cause string) ring.Outcome {
	h.TellLoss(request.Title, cause)
	return ring.Outcome{Status: ring.NotShown, Reason: cause}
}

func (h *host) TellLoss(title, why string) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.notified = append(h.notified, title+": "+why)
}

// openWindow is a window's program that works wherever there is a display.
func (h *host) openWindow(display ring.Display) string {
	s := h.connect("", surface.Identity{Surface: ring.Window, Display: display, Process: ring.Process{ID: h.lastID.Add(1)}})
	if display.Name() == "" || display.XAuthority == "stale" {
		s.Fail(errors.New("cannot open " + display.Name()))
		return ""
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	h.windows[display.Name()] = s
	return ""
}

func (h *host) window(name string) *screen {
	synctest.Wait()
	return locked(&h.mu, func() *screen { return h.windows[name] })
}

// A screen is a surface that only remembers what it is told.
type screen struct {
	*surface.Client
	process ring.Process

	mu     sync.Mutex
	stream net.Conn
	dead   bool
	// busyUntil keeps it from taking updates.
	busyUntil time.Time
	killed    chan struct{}
	rings     map[string]ring.Change
	last      surface.Update
	toldBye   bool
}

func (h *host) connect(name string, identity surface.Identity) *screen {
	s := &screen{process: identity.Process, rings: map[string]ring.Change{}, killed: make(chan struct{})}
	s.Client = surface.NewClient(name, identity, func() (io.ReadWriteCloser, error) {
		near, far := net.Pipe()
		for !locked(&s.mu, func() bool { s.stream = near; return s.dead }) {
			select {
			case h.connections <- far:
				return near, nil
			case <-time.After(time.Millisecond):
			}
		}
		return nil, errors.New("killed")
	}, func() {})
	go s.follow()
	h.mu.Lock()
	defer h.mu.Unlock()
	h.screens = append(h.screens, s)
	return s
}

func (s *screen) follow() {
	defer s.Close()
	for toldBye := false; !toldBye; {
		select {
		case <-s.Updated():
		case <-s.Done():
			toldBye = true
		}
		if busy := time.Until(locked(&s.mu, func() time.Time { return s.busyUntil })); busy > 0 {
			select {
			case <-time.After(busy):
			case <-s.killed:
			}
		}
		s.mu.Lock()
		s.last = s.Take()
		s.toldBye = toldBye
		for _, change := range s.last.Changes {
			if change.Kind == ring.Changed {
				change.Draft = s.rings[change.ID].Draft
			}
			s.rings[change.ID] = change
			if change.Kind == ring.Closed {
				delete(s.rings, change.ID)
			}
		}
		s.mu.Unlock()
	}
}

func (s *screen) die() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.dead {
		close(s.killed)
	}
	s.dead = true
	_ = s.stream.Close()
}

func (s *screen) kill() {
	synctest.Wait()
	s.die()
	time.Sleep(time.Millisecond)
	synctest.Wait()
}

func (s *screen) stall(d time.Duration) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.busyUntil = time.Now().Add(d)
}

func (s *screen) ids() []string {
	synctest.Wait()
	return locked(&s.mu, func() []string { return slices.Sorted(maps.Keys(s.rings)) })
}

func (s *screen) ring(id string) ring.Change {
	synctest.Wait()
	return locked(&s.mu, func() ring.Change { return s.rings[id] })
}

func (s *screen) update() surface.Update {
	synctest.Wait()
	return locked(&s.mu, func() surface.Update { return s.last })
}

func (s *screen) answer(id, text string) error {
	defer synctest.Wait()
	return s.Submit(id, ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Text: text}})
}

func (h *host) notifications() []string { return locked(&h.mu, func() []string { return h.notified }) }

func (h *host) Earlier(id string, _ ring.Request) (ring.Outcome, bool) {
	outcome, ok := h.earlier[id]
	return outcome, ok
}
