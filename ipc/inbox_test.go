package ipc

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

const (
	patience = 30 * time.Second
	hi       = `{"title":"Hi","message":"There"}`
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func newSpool(t *testing.T) *Spool {
	spool, err := openAt(t.TempDir())
	must(t, err)
	return spool
}

// A daemon is an inbox as a test uses it.
type daemon struct {
	*Inbox
	t       *testing.T
	pending []Change
}

func serve(t *testing.T, spool *Spool) *daemon {
	t.Helper()
	d := &daemon{t: t}
	var err error
	d.Inbox, err = spool.Serve()
	must(t, err)
	t.Cleanup(d.Close)
	d.pending = <-d.Changes()
	return d
}

func (d *daemon) expect(kind ChangeKind, id string) Change {
	d.t.Helper()
	for len(d.pending) == 0 {
		select {
		case d.pending = <-d.Changes():
		case <-time.After(patience):
			d.t.Fatalf("no change came for %s", id)
		}
	}
	change := d.pending[0]
	d.pending = d.pending[1:]
	if change.Kind != kind || change.ID != id {
		d.t.Fatalf("got change %d of %s, want %d of %s", change.Kind, change.ID, kind, id)
	}
	return change
}

func drop(t *testing.T, spool *Spool, id, content string) {
	t.Helper()
	must(t, os.WriteFile(spool.file(requests, id), []byte(content), 0o600))
}

func awaitOutcome(t *testing.T, spool *Spool, id string) ring.Outcome {
	t.Helper()
	outbox, err := spool.Outbox()
	must(t, err)
	changed, stop := outbox.Watch(id)
	defer stop()
	for !spool.Look(id).Ended {
		select {
		case <-changed:
		case <-time.After(patience):
			t.Fatalf("no response came for %s", id)
		}
	}
	return spool.Look(id).Outcome
}

func awaitConnection(t *testing.T, d *daemon) {
	t.Helper()
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if conn, err := d.spool.Dial(); err == nil {
			must(t, errors.Join((<-d.Connections()).Close(), conn.Close()))
			return
		}
	}
	t.Fatal("the daemon never listened again")
}

func TestFolderInOtherUseIsLeftAlone(t *testing.T) {
	spool := newSpool(t)
	foreign := []string{spool.path("notes.txt"), spool.path("owners/team.txt"), spool.path("requests/draft.tmp"), spool.path("responses/old.txt")}
	for _, path := range foreign {
		must(t, os.WriteFile(path, nil, 0o600))
		must(t, os.Chtimes(path, time.Time{}, time.Unix(1, 0)))
	}
	serve(t, spool)
	for _, path := range foreign {
		_, err := os.Stat(path)
		must(t, err)
	}
	must(t, os.Chmod(spool.Dir, 0o777))
	_, err := openAt(spool.Dir)
	if info, _ := os.Stat(spool.Dir); runtime.GOOS != "windows" && (err == nil || !isShared(info)) {
		t.Errorf("a shared folder became %v, with error %v", info.Mode(), err)
	}
}

func TestOnlyOneDaemonServes(t *testing.T) {
	spool := newSpool(t)
	first := serve(t, spool)
	if _, err := spool.Serve(); !errors.Is(err, ErrServed) || !spool.Served() {
		t.Fatalf("a second daemon got %v", err)
	}
	if !first.Leave() || spool.Served() {
		t.Fatal("an idle daemon did not leave")
	}
	serve(t, spool)
}

func TestDaemonDoesNotLeaveARingBehind(t *testing.T) {
	spool := newSpool(t)
	d := serve(t, spool)
	drop(t, spool, "late", hi)
	if d.Leave() || !spool.Served() {
		t.Fatal("the daemon left")
	}
	d.expect(Arrived, "late")
}

func TestHalfWrittenRequestIsReadAgain(t *testing.T) {
	t.Parallel()
	spool, id := newSpool(t), NewID()
	d := serve(t, spool)
	drop(t, spool, id, hi[:20])
	if reason := awaitOutcome(t, spool, id).Reason; !strings.Contains(reason, "not valid JSON") || !strings.Contains(reason, "line") {
		t.Errorf("the reason is %q", reason)
	}
	drop(t, spool, id, hi)
	d.expect(Arrived, id)
	if spool.Look(id).Ended {
		t.Error("the error response outlived the error")
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	spool := newSpool(t)
	serve(t, spool)
	for want, content := range map[string]string{
		"format version 99": `{"version":99,"title":{"text":"Hi"}}`,
		"over the limit":    `{"title":"` + strings.Repeat("x", MaxFileSize) + `"}`,
		"JSON object":       `[` + hi + `]`,
		"owner":             `{"title":"Hi","message":"There","owner":"../daemon"}`,
	} {
		id := NewID()
		drop(t, spool, id, content)
		if outcome := awaitOutcome(t, spool, id); outcome.Status != ring.Refused || !strings.Contains(outcome.Reason, want) {
			t.Errorf("want %q, got %+v", want, outcome)
		}
	}
}

func TestTabsPastTheLimitAreRefused(t *testing.T) {
	spool, extra := newSpool(t), NewID()
	for range ring.MaxTabs {
		drop(t, spool, NewID(), hi)
	}
	if d := serve(t, spool); len(d.pending) != ring.MaxTabs {
		t.Fatalf("%d tabs opened", len(d.pending))
	}
	drop(t, spool, extra, hi)
	if reason := awaitOutcome(t, spool, extra).Reason; !strings.Contains(reason, "2000 tabs") {
		t.Errorf("the reason is %q", reason)
	}
}

func TestNothingComesBackFromBeforeTheBoot(t *testing.T) {
	spool := newSpool(t)
	question := ring.Question{Title: "Hi", Message: "There"}
	living := spool.NewOwner()
	must(t, living.Hold())
	defer living.Close()
	must(t, spool.Post("ownerless", ring.Request{Question: question}))
	must(t, spool.Post("dead owner", ring.Request{Question: question, Owner: NewID()}))
	must(t, spool.Post("clock jumped", ring.Request{Question: question, Owner: living.Name}))
	must(t, spool.write(spool.file(tabs, "ownerless"), ring.Saved{Request: ring.Request{Question: question}, Draft: ring.Draft{Text: "draft"}}))
	for _, folder := range []string{requests, tabs} {
		for _, id := range spool.list(folder) {
			must(t, os.Chtimes(spool.file(folder, id), time.Time{}, bootTime().Add(-time.Minute)))
		}
	}
	d := serve(t, spool)
	last := map[string]Change{}
	for _, change := range d.pending {
		last[change.ID] = change
	}
	if len(last) != 3 || last["dead owner"].Kind != Withdrawn || last["clock jumped"].Kind != Arrived || last["ownerless"].Kind != Withdrawn || last["ownerless"].Draft.Text != "draft" {
		t.Errorf("changes %v", d.pending)
	}
}

func TestACleanerTakesNeitherRingsNorTheLeaseNorTheAddress(t *testing.T) {
	spool, err := openAt(filepath.Join(t.TempDir(), strings.Repeat("a path too long for a socket ", 5)))
	must(t, err)
	drop(t, spool, "a", hi)
	must(t, spool.TakeLease(Lease{Attach: "desktop"}))
	d := serve(t, spool)
	d.expect(Arrived, "a")
	leaseEnd := d.LeaseEnd()
	if err := os.RemoveAll(spool.Dir); runtime.GOOS != "windows" { // which deletes all but the held locks
		must(t, err)
	}
	awaitConnection(t, d)
	if !spool.has(requests, "a") || spool.Lease().Attach != "desktop" || !d.LeaseEnd().Equal(leaseEnd) {
		t.Errorf("requests %q, lease %v until %v", spool.list(requests), spool.Lease(), d.LeaseEnd())
	}
}

func TestCancelledTabSurvivesItsDaemon(t *testing.T) {
	spool, id := newSpool(t), NewID()
	drop(t, spool, id, hi)
	first := serve(t, spool)
	must(t, first.Keep(id, ring.Saved{Request: first.expect(Arrived, id).Request, Draft: ring.Draft{Text: "draft"}}))
	spool.Cancel(id)
	first.expect(Cancelled, id)
	first.Close()

	second := serve(t, spool)
	if draft := second.expect(Arrived, id).Draft; draft.Text != "draft" {
		t.Errorf("the draft is %+v", draft)
	}
	second.expect(Cancelled, id)
}

func TestAnsweredRingIsNotShownAgainAfterACrash(t *testing.T) {
	spool, id := newSpool(t), NewID()
	drop(t, spool, id, hi)
	first := serve(t, spool)
	must(t, first.Keep(id, first.expect(Arrived, id).Saved))
	must(t, first.respond(id, ring.Outcome{Status: ring.Answered})) // the first half of Finish
	first.Close()
	if second := serve(t, spool); len(second.pending) > 0 || spool.Look(id).Outcome.Status != ring.Answered {
		t.Errorf("changes %v, state %+v", second.pending, spool.Look(id))
	}
}

func TestUnsentDraftNeverReachesTheCaller(t *testing.T) {
	spool, id := newSpool(t), NewID()
	drop(t, spool, id, hi)
	d := serve(t, spool)
	must(t, d.Finish(id, ring.Outcome{Status: ring.Dismissed, Draft: ring.Draft{Text: "unsent"}}))
	must(t, d.Finish(id, ring.Outcome{Status: ring.Answered}))
	response, err := os.ReadFile(spool.file(responses, id))
	must(t, err)
	if strings.Contains(string(response), "unsent") || spool.Look(id).Outcome.Status != ring.Dismissed {
		t.Errorf("response %s", response)
	}
}

func TestARequestPutBackAsItsRingEndsGetsTheSameAnswer(t *testing.T) {
	spool, id := newSpool(t), NewID()
	request := ring.Request{Question: ring.Question{Title: "Hi", Message: "There"}, Created: time.Now()}
	must(t, spool.Post(id, request))
	d := serve(t, spool)
	must(t, d.Finish(id, ring.Outcome{Status: ring.Dismissed}))
	spool.Forget(id)
	must(t, spool.Post(id, request))
	if outcome := awaitOutcome(t, spool, id); outcome.Status != ring.Dismissed {
		t.Errorf("got %+v", outcome)
	}
}

func TestAChangeIsStaleOnceItsRingIsFinished(t *testing.T) {
	spool := newSpool(t)
	d := serve(t, spool)
	drop(t, spool, "a", hi)
	d.expect(Arrived, "a")
	spool.Cancel("a")
	d.expect(Cancelled, "a")
	drop(t, spool, "a", hi)
	again := d.expect(Arrived, "a")
	wasStale := again.IsStale()
	must(t, d.Finish("a", ring.Outcome{Status: ring.Dismissed})) // by an answer that overtook it

	drop(t, spool, "a", hi)
	if next := d.expect(Arrived, "a"); wasStale || !again.IsStale() || next.IsStale() {
		t.Errorf("stale before: %v, after: %v, and for the next ring of that name: %v", wasStale, again.IsStale(), next.IsStale())
	}
}

func TestADaemonThatStallsInAResponseLosesToTheNext(t *testing.T) {
	spool, id := newSpool(t), NewID()
	drop(t, spool, id, hi)
	err := atomicfile.WriteIf(spool.file(responses, id), []byte(`{"status":"answered"}`), func() error {
		// The first daemon has passed its check. Then its locks are deleted, and a second takes the ring.
		return serve(t, spool).Finish(id, ring.Outcome{Status: ring.Dismissed})
	})
	if outcome := spool.Look(id).Outcome; err == nil || outcome.Status != ring.Dismissed {
		t.Errorf("the first daemon got %v, and the asker %+v", err, outcome)
	}
}

func TestADaemonThatHasLostItsLocksDoesNotRespond(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows lets nobody delete a lock that is held")
	}
	spool, id := newSpool(t), NewID()
	drop(t, spool, id, hi)
	first := serve(t, spool)
	first.locked(func() {
		must(t, errors.Join(os.Remove(spool.path(electionLock)), os.Remove(spool.path(servingLock))))
		serve(t, spool)
		if err := first.respond(id, ring.Outcome{Status: ring.Answered}); !errors.Is(err, ErrServed) || spool.Look(id).Ended {
			t.Errorf("got %v, and %+v", err, spool.Look(id))
		}
	})
}
