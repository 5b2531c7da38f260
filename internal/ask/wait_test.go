package ask

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// A machine has real spool files, and a daemon and a watcher that the test plays.
type machine struct {
	*Asker
	t     *testing.T
	files *ipc.Spool

	mu      sync.Mutex
	wakes   []chan struct{}
	starts  int
	life    context.Context
	endLife context.CancelCauseFunc
}

var question = ring.Request{Question: ring.Question{Title: "T", Message: "M"}}

func onMachine(t *testing.T, test func(m *machine)) {
	t.Helper()
	scratch.Home(t)
	for _, name := range []string{"RING_DISABLED", "PATH"} { // with no PATH, no notifier runs
		t.Setenv(name, "")
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "none")
	synctest.Test(t, func(t *testing.T) {
		files, err := ipc.Open()
		if err != nil {
			t.Fatal(err)
		}
		m := &machine{Asker: New(io.Discard), t: t, files: files}
		m.open = func() (spool, error) { return spool{files, m.watch, m.daemon}, nil }
		defer m.Close()
		test(m)
	})
}

func (m *machine) watch(string) (<-chan struct{}, func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.wakes = append(m.wakes, make(chan struct{}, 1))
	return m.wakes[len(m.wakes)-1], func() {}
}

func (m *machine) daemon() context.Context {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.life == nil || m.life.Err() != nil {
		m.starts++
		m.life, m.endLife = context.WithCancelCause(context.Background())
	}
	return m.life
}

// after lets the waits see the files, and then lets time pass.
func (m *machine) after(d time.Duration) {
	synctest.Wait()
	for _, wake := range m.wakes {
		select {
		case wake <- struct{}{}:
		default:
		}
	}
	time.Sleep(d)
	synctest.Wait()
}

func (m *machine) put(folder, id, content string) {
	m.t.Helper()
	synctest.Wait() // or a wait could read the file half written
	if err := os.WriteFile(m.files.Dir+"/"+folder+"/"+id+".json", []byte(content), 0o600); err != nil {
		m.t.Fatal(err)
	}
	m.after(0)
}

func (m *machine) respond(w *Wait) { m.put("responses", w.ID, `{"status":"answered","text":"yes"}`) }

func (m *machine) clean() {
	synctest.Wait()
	_ = os.RemoveAll(m.files.Dir)
	m.after(time.Second)
}

func (m *machine) want(what string, holds bool) {
	m.t.Helper()
	if !holds {
		m.t.Fatal("want " + what)
	}
}

func TestAWaitHasNoDeadlineButACallerThatMustGoOnIsLetGo(t *testing.T) {
	onMachine(t, func(m *machine) {
		w, start := m.Start(question), time.Now()
		<-w.Ready()
		m.want("to go on within 5 s", time.Since(start) < 5*time.Second)
		m.after(48 * time.Hour)
		m.want("it unseen and open", !w.IsShown() && !w.IsDone())
		m.respond(w)
		m.want("the answer", w.Outcome().Text == "yes")
		m.want("no files left", m.files.Look(w.ID).IsUnknown() && !m.files.IsAlive(w.Request.Owner))
	})
}

func TestARingThatAnOlderDaemonRefusesEndsInTheFallback(t *testing.T) {
	onMachine(t, func(m *machine) {
		w := m.Start(question)
		m.put("responses", w.ID, `{"version":1,"status":"error","reason":"the request has format version 3, but the running Ring reads up to version 2"}`)
		m.want("the remedy", w.Outcome().Status == ring.NotShown && strings.Contains(w.Outcome().Reason, ring.OtherVersion))
		_, isRecorded := history.Find(w.ID)
		m.want("it in the history, and no files left", isRecorded && m.files.Look(w.ID).IsUnknown())
	})
}

func TestADaemonIsRestartedUnlessItKeepsEnding(t *testing.T) {
	onMachine(t, func(m *machine) {
		w := m.Start(question)
		m.put("tabs", w.ID, `{"request":{"title":"T","message":"M"},"draft":{"text":"half"}}`)
		for range 10 {
			m.endLife(errDaemonEnded)
			m.after(30 * time.Second)
		}
		m.want("a daemon each time", m.starts == 11 && !w.IsDone())
		for !w.IsDone() {
			m.endLife(errors.New("it cannot start"))
			m.after(ipc.RepairDelay)
		}
		m.want("the fallback", w.Outcome().Status == ring.NotShown && strings.Contains(w.Outcome().Reason, "it cannot start"))
		entry, _ := history.Find(w.ID)
		m.want("the draft in the history", entry.Draft != nil && entry.Draft.Text == "half")
	})
}

func TestARequestIsPutBackAfterACleaner(t *testing.T) {
	onMachine(t, func(m *machine) {
		w := m.Start(question)
		m.clean()
		m.want("the request and its owner", m.files.Look(w.ID).Posted && m.files.IsAlive(w.Request.Owner))
	})
}

func TestAResponseThatACleanerTookIsFoundInTheHistory(t *testing.T) {
	onMachine(t, func(m *machine) {
		w := m.Start(question)
		answer := ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Text: "yes"}}
		m.want("a history", history.Record(history.NewEntry(w.ID, w.Request, answer, ring.Draft{}, time.Now()), time.Time{}) == nil)
		m.clean()
		m.want("the answer", w.IsDone() && w.Outcome().Text == "yes")
	})
}

func TestACancelledRingCanStillBeAnsweredOrAwaitedAgain(t *testing.T) {
	onMachine(t, func(m *machine) {
		w := m.Start(question)
		w.SetCancelled(true)
		m.after(time.Hour)
		m.want("it cancelled, and followed until the daemon lets go", m.files.Look(w.ID).Cancelled && !w.IsDone())
		w.SetCancelled(false)
		m.after(time.Second)
		m.want("it posted again", m.files.Look(w.ID).Posted)
		w.SetCancelled(true)
		m.respond(w)
		m.want("the answer", w.Outcome().Text == "yes")
	})
}

func TestADetachedAnswerStaysUntilItsOwnAskerCollectsIt(t *testing.T) {
	onMachine(t, func(m *machine) {
		own := m.StartDetached(question)
		other, err := m.Resume(own.ID)
		m.want("to resume it", err == nil)
		m.respond(own)
		m.want("it uncollected", !own.IsCollectedElsewhere())
		m.want("the answer", other.Collect().Text == "yes")
		m.want("it collected, and still there", own.IsCollectedElsewhere() && m.files.Look(own.ID).Ended)
		own.Collect()
		_, err = m.Resume(own.ID)
		m.want("it gone", errors.Is(err, ErrUnknown))
	})
}

func TestDaemonsThatLeaveWhileACleanerIsAtWorkAreNoCrashLoop(t *testing.T) {
	onMachine(t, func(m *machine) {
		w := m.Start(question)
		for range 2 * launch.MaxFailures {
			m.after(10 * time.Millisecond)
			m.endLife(errDaemonEnded)
		}
		m.clean()
		m.want("the ring open, with a daemon", !w.IsDone() && m.life.Err() == nil)
	})
}
