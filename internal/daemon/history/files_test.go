package history

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
)

func draftWithFile(t *testing.T, name string, age time.Duration) *ring.Draft {
	path, err := pasted.Save(name, []byte("content"))
	if err == nil {
		err = os.Chtimes(path, time.Now().Add(-age), time.Now().Add(-age))
	}
	if err != nil {
		t.Fatal(err)
	}
	return &ring.Draft{Files: []ring.File{{Name: name, Path: path}}}
}

func TestPastedFilesGoWithTheirEntry(t *testing.T) {
	dir := newHistory(t)
	const day = 24 * time.Hour
	drafts := map[string]*ring.Draft{}
	for name, age := range map[string]time.Duration{
		"answer": 9 * day, "expired": 0, "draft": 2 * day, "old-draft": 0, "open": 9 * day, "stray": 2 * day, "fresh": time.Hour,
	} {
		drafts[name] = draftWithFile(t, name, age)
	}
	own := dir + "/the person's own"
	drafts["own"] = &ring.Draft{Files: []ring.File{{Path: own}}}
	if err := os.WriteFile(own, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, entry := range []Entry{
		{ID: "a", Ended: time.Now().Add(-9 * day), Answer: drafts["answer"], Draft: drafts["old-draft"]},
		{ID: "b", Ended: time.Now().Add(-entryLife - day), Answer: drafts["expired"], Draft: drafts["own"]},
		{ID: "c", Ended: time.Now(), Draft: drafts["draft"]},
	} {
		if err := write(dir, entry); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(want ...string) {
		t.Helper()
		SweepFiles(func() []ring.Draft { return []ring.Draft{*drafts["open"]} })
		for name, draft := range drafts {
			if _, err := os.Stat(draft.Files[0].Path); (err == nil) != slices.Contains(want, name) {
				t.Errorf("%s: %v, but only %q should be left", name, err, want)
			}
		}
	}
	list(t)
	expect("answer", "draft", "open", "fresh", "own")
	if err := Clear(); err != nil {
		t.Fatal(err)
	}
	expect("open")
}

func TestWithNoHistoryAFileHasADayFromItsAnswer(t *testing.T) {
	newHistory(t)
	answer := draftWithFile(t, "pasted long before it was sent", 72*time.Hour)
	if err := config.SetHistoryOff(true); err != nil {
		t.Fatal(err)
	}
	if err := Record(Entry{ID: "a", Ended: time.Now(), Answer: answer}, time.Time{}); err != nil {
		t.Fatal(err)
	}
	SweepFiles(func() []ring.Draft { return nil })
	if len(pasted.All()) != 1 {
		t.Error("the file went before its agent could read it")
	}
}
