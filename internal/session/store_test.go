package session

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, id string) Session {
	t.Helper()
	s, err := Open(id)
	must(t, err)
	return s
}

func stop(r *Record) { r.Stops++ }

func TestNoChangeIsLostWhileTheFolderComesAndGoes(t *testing.T) {
	scratch.Home(t)
	s := open(t, "session")
	var hooks sync.WaitGroup
	for _, id := range strings.Fields("a b c d e f") {
		hooks.Go(func() {
			for range 50 {
				err := s.Update(func(r *Record) { r.Join(Waiter{ID: id}) })
				if r, _ := s.Read(); err != nil || r.Waiter(id).ID != id {
					t.Errorf("%s is not in %+v: %v", id, r, err)
				}
				if err := s.Update(func(r *Record) { r.Leave(id) }); err != nil {
					t.Error(err)
				}
			}
		})
	}
	hooks.Wait()
	if _, err := os.Stat(s.path(recordFile)); err == nil {
		t.Error("an empty record is kept")
	}
}

func TestAnEventThatChangesNothingWritesNothing(t *testing.T) {
	scratch.Home(t)
	s := open(t, "session")
	_, err := s.Step(agent.Event{Kind: agent.ToolEnded}, Facts{})
	if _, missing := os.Stat(s.Dir); err != nil || missing == nil {
		t.Errorf("it made a folder, or failed: %v", err)
	}
}

func TestABrokenRecordIsReplaced(t *testing.T) {
	scratch.Home(t)
	s := open(t, "session")
	must(t, s.Update(stop))
	must(t, os.WriteFile(s.path(recordFile), []byte(`{"stops": 5, "typed": 1`), 0o600))
	must(t, s.Update(stop))
	if r, _ := s.Read(); r.Stops != 1 {
		t.Errorf("got %+v", r)
	}
}

func TestOldSessionsAreSwept(t *testing.T) {
	scratch.Home(t)
	old := open(t, "old")
	must(t, old.Update(stop))
	must(t, open(t, "recent").Update(stop))
	must(t, os.Chtimes(old.Dir, time.Time{}, time.Now().Add(-life-time.Hour)))
	must(t, open(t, "../next").Update(stop))
	if left, _ := filepath.Glob(filepath.Join(old.Spool.HooksFolder(), "*")); len(left) != 2 || slices.Contains(left, old.Dir) {
		t.Fatalf("left %q", left)
	}
}

func TestOnlyItsSessionCanReadAPrompt(t *testing.T) {
	scratch.Home(t)
	s, want := open(t, "one"), Prompt{"my secret plan", 7}
	must(t, s.Update(func(r *Record) { r.Asked = s.Seal(want) }))
	if got := s.LastPrompt(); got != want {
		t.Errorf("the session reads %+v", got)
	}
	r, err := s.Read()
	if s.id = "another"; err != nil || strings.Contains(string(r.Asked), "secret") || s.LastPrompt() != (Prompt{}) {
		t.Errorf("the prompt can be read from %q (%v)", r.Asked, err)
	}
}

// That release's hook made the folder: one answer went with a prompt, another ring is open, and a command was allowed with a note.
func TestWhatF7532a7StoredIsNotLost(t *testing.T) {
	scratch.Home(t)
	claude, _ := agent.Named(agent.Default)
	s := open(t, "11111111-2222-4333-8444-555555555555")
	must(t, os.CopyFS(s.Spool.HooksFolder(), os.DirFS("testdata/f7532a7")))
	apply := func(name string, replace ...string) Action {
		payload, err := os.ReadFile("../agent/testdata/" + name + ".json")
		must(t, err)
		e, err := claude.Read(strings.NewReplacer(replace...).Replace(string(payload)))
		must(t, err)
		action, err := s.Step(e, Facts{})
		must(t, err)
		return action
	}
	if note := apply("bash-done").Note; note != "be quick" || apply("bash-done").Note != "" || s.LastPrompt().Prompt != "Go on." {
		t.Errorf("the note is %q, and the prompt %+v", note, s.LastPrompt())
	}
	if files, _ := os.ReadDir(s.Dir); len(files) != 2 {
		t.Errorf("the folder has %v", files)
	}

	const sent, left = "aaaaaaaa-0000-4000-8000-000000000000", "bbbbbbbb-0000-4000-8000-000000000000"
	for id, text := range map[string]string{sent: "first", left: "second"} {
		must(t, os.WriteFile(filepath.Join(s.Spool.Dir, "responses", id+".json"), []byte(`{"status":"answered","text":"`+text+`"}`), 0o600))
	}
	transcript := filepath.Join(t.TempDir(), "transcript.jsonl") // in which that prompt got no response
	must(t, os.WriteFile(transcript, []byte("(id "+sent+")"), 0o600))
	const recorded = "/home/me/.claude/projects/-home-me-shop-api/11111111-2222-4333-8444-555555555555.jsonl"
	action := apply("prompt", recorded, filepath.ToSlash(transcript), "28bfcd07", "next")
	if got := action.String(); got != "tells second, tells first" || action.Answers[0].Title != "Done" {
		t.Errorf("the next prompt %s", got)
	}
}
