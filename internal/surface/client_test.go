package surface

import (
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

// A window is a Client on a fake clock, whose daemons the test plays.
type window struct {
	*Client
	t       *testing.T
	streams chan net.Conn
}

type daemon struct {
	*Conn
	t      *testing.T
	stream net.Conn
	hello  Message
}

func withWindow(t *testing.T, test func(w window)) {
	scratch.Home(t)
	synctest.Test(t, func(t *testing.T) {
		w := window{t: t, streams: make(chan net.Conn, maxFailedStarts+1)}
		w.Client = NewClient("name", Identity{Surface: ring.Window}, func() (io.ReadWriteCloser, error) {
			near, far := net.Pipe()
			w.streams <- far
			return near, nil
		}, func() {})
		test(w)
		w.Close()
	})
}

// accept is a new daemon that has read the greeting.
func (w window) accept() *daemon {
	d := &daemon{t: w.t, stream: <-w.streams}
	d.Conn = wire.New[Message](d.stream, d.stream, wire.Options{})
	w.t.Cleanup(d.kill)
	d.hello = d.expect(Hello)
	return d
}

// serve is accept for a daemon that has these rings open.
func (w window) serve(ids ...string) *daemon {
	d := w.accept()
	for _, id := range ids {
		d.Send(Message{Kind: Opened, ID: id, Request: &ring.Request{Question: ring.Question{Title: "About " + id}}})
	}
	d.Send(Message{Kind: Synced})
	synctest.Wait()
	return d
}

func (w window) expectEnd(why string) {
	w.t.Helper()
	<-w.Done()
	if err := w.Err(); err == nil || !strings.Contains(err.Error(), why) {
		w.t.Errorf("it ended with %v, want %q", err, why)
	}
}

func (d *daemon) expect(kind Kind) Message {
	d.t.Helper()
	m, err := d.Next(context.Background(), time.Second)
	if err != nil || m.Kind != kind {
		d.t.Fatalf("got %+v and %v, want %s", m, err, kind)
	}
	return m
}

func (d *daemon) kill() {
	d.Cut(nil)
	_ = d.stream.Close()
}

func TestNewsComesOnlyInWholeBatches(t *testing.T) {
	withWindow(t, func(w window) {
		d := w.serve("a")
		w.Take()
		countdown := ring.Countdown{Left: time.Minute, RunsFrom: time.Now().Add(time.Second)}
		d.Send(Message{Kind: Changed, ID: "a"}.WithState(ring.State{Countdown: countdown}, time.Now()))
		d.Send(Message{Kind: Ping})
		synctest.Wait()
		if early := w.Take(); len(early.Changes) > 0 {
			w.t.Errorf("before the batch ended, there was %+v", early)
		}
		d.Send(Message{Kind: Synced})
		synctest.Wait()
		if got := w.Take().Changes; len(got) != 1 || !got[0].State.Countdown.End().Equal(countdown.End()) {
			w.t.Errorf("got %+v", got)
		}
		d.expect(Pong)
	})
}

func TestAnAnswerGoesToEachDaemonUntilOneReplies(t *testing.T) {
	withWindow(t, func(w window) {
		first := w.serve("a")
		verdict := make(chan error)
		go func() { verdict <- w.Submit("a", ring.Outcome{Status: ring.Dismissed}) }()
		first.expect(Submit)
		first.kill()
		second := w.serve("a")
		if m := second.expect(Submit); m.ID != "a" || !second.hello.Identity.HasRings {
			w.t.Errorf("the next daemon got %+v after %+v", m, second.hello)
		}
		second.Send(Message{Kind: Reply, Reason: ring.ErrLate.Error() + ": it timed out", Late: true})
		if err := <-verdict; !errors.Is(err, ring.ErrLate) || !strings.HasSuffix(err.Error(), "it timed out") {
			w.t.Errorf("got %v", err)
		}
	})
}

func TestADraftWhoseRingWentWithItsDaemonGoesToTheNext(t *testing.T) {
	withWindow(t, func(w window) {
		first := w.serve("gone", "kept")
		w.Keep("gone", ring.Draft{Text: "half"})
		w.Take()
		first.kill()
		if m := w.serve("kept").expect(Draft); m.ID != "gone" || m.Draft.Text != "half" {
			w.t.Errorf("got %+v", m)
		}
		if got := w.Take().Changes; len(got) != 2 || got[1].Kind != ring.Closed || got[1].ID != "gone" {
			w.t.Errorf("got %+v", got)
		}
	})
}

func TestAWindowThatAnotherVersionRefusesPutsItsDraftsInTheHistory(t *testing.T) {
	withWindow(t, func(w window) {
		first := w.serve("drafted", "untouched")
		w.Keep("drafted", ring.Draft{Text: "half"})
		w.Keep("untouched", ring.Draft{})
		first.kill()
		w.accept().Send(Message{Kind: Bye, Reason: ring.OtherVersion})
		w.expectEnd(ring.OtherVersion)
		entries, err := history.List()
		if len(entries) != 1 || entries[0].Title != "About drafted" || entries[0].Draft.Text != "half" {
			w.t.Errorf("the history has %+v (%v)", entries, err)
		}
		refused := time.Now()
		if w.Fail(w.Err()); time.Since(refused) > 0 {
			w.t.Error("it waited for that daemon")
		}
	})
}

func TestASurfaceGivesUpOnASilentDaemon(t *testing.T) {
	withWindow(t, func(w window) {
		w.accept()
		w.expectEnd("no reply came")
	})
}

func TestASurfaceGivesUpOnADaemonThatKeepsEnding(t *testing.T) {
	withWindow(t, func(w window) {
		for range maxFailedStarts + 1 {
			w.accept().kill()
		}
		w.expectEnd("keeps ending")
	})
}
