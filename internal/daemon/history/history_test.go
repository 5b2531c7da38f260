package history

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func newHistory(t *testing.T, entries ...Entry) (dir string) {
	scratch.Home(t)
	dir, _ = folder()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if err := write(dir, entry); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func list(t *testing.T) []Entry {
	t.Helper()
	entries, err := List()
	if err != nil {
		t.Fatal(err)
	}
	return entries
}

func stored(dir string) (all string) {
	paths, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		all += string(data)
	}
	return all
}

func TestDraftsAndEntriesExpire(t *testing.T) {
	aged := func(title string, hours time.Duration) Entry {
		return Entry{Title: title, Ended: time.Now().Add(-hours * time.Hour), Draft: &ring.Draft{Text: title + " draft"}}
	}
	dir := newHistory(t, aged("ancient", 31*24), aged("old", 25), aged("fresh", 23))
	entries := list(t)
	if len(entries) != 2 || entries[0].Title != "old" || entries[0].Draft != nil || entries[1].Draft == nil {
		t.Errorf("got %v", entries)
	}
	if all := stored(dir); strings.Contains(all, "ancient") || strings.Contains(all, "old draft") {
		t.Errorf("still on disk: %s", all)
	}
}

func TestSizeIsBounded(t *testing.T) {
	for size, want := range map[int]int{1: maxEntries, 1 << 20: 15} {
		var entries []Entry
		for i := range want + 5 {
			entries = append(entries, Entry{ID: fmt.Sprint(i), Ended: time.Now().Add(time.Duration(i) * time.Second), Message: strings.Repeat("x", size)})
		}
		newHistory(t, entries...)
		if kept := list(t); len(kept) != want || kept[0].ID != "5" {
			t.Errorf("kept %d entries from %s on, want the newest %d", len(kept), kept[0].ID, want)
		}
	}
}

func TestPermissionInputIsNotKept(t *testing.T) {
	dir := newHistory(t)
	request := ring.Request{Question: ring.Question{Title: "Allow Bash?", Message: "export TOKEN=secret"}, Permission: true}
	record(t, NewEntry("id", request, ring.Outcome{Status: ring.Dismissed}, ring.Draft{}, time.Now()), time.Time{})
	if all := stored(dir); strings.Contains(all, "secret") || !strings.Contains(all, "Allow Bash?") {
		t.Errorf("on disk: %s", all)
	}
}

func TestAGrantSaysThatItLastsAndANoticeIsNeverAnswered(t *testing.T) {
	const grant = `Always allow "secret *"`
	prompt := ring.Request{Question: ring.Question{Options: []string{ring.Allow, ring.Deny, grant}}, Permission: true, Lasts: []string{"", "", "Saved in x."}}
	notice := ring.Request{Question: ring.Question{Options: []string{ring.OK}}, Permission: true}
	ended := func(request ring.Request, option string) string {
		outcome := ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Selected: []string{option}}}
		return NewEntry("id", request, outcome, ring.Draft{}, time.Now()).Whole()
	}
	if got := ended(prompt, grant); !strings.Contains(got, "Selected: Allow, with a lasting grant. Saved in x.") || strings.Contains(got, "secret") {
		t.Errorf("a grant reads:\n%s", got)
	}
	if got := ended(notice, ring.OK); !strings.Contains(got, "dismissed") || strings.Contains(got, ring.OK) {
		t.Errorf("a notice reads:\n%s", got)
	}
}

func TestUnreadableEntryIsReportedAndTheRestListed(t *testing.T) {
	newHistory(t, Entry{ID: "newer", Version: formatVersion + 1, Ended: time.Now()}, Entry{ID: "fine", Ended: time.Now()})
	if entries, err := List(); len(entries) != 1 || err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("got %v, %v", entries, err)
	}
}

func record(t *testing.T, entry Entry, replaced time.Time) {
	t.Helper()
	if err := Record(entry, replaced); err != nil {
		t.Fatal(err)
	}
}

func TestNoNumberOfOtherRingsPushesADraftOut(t *testing.T) {
	for _, size := range []int{1, 1 << 15} {
		newHistory(t, Entry{ID: "mine", Ended: time.Now().Add(-time.Hour), Draft: &ring.Draft{Text: "unsent"}})
		for i := range 700 {
			record(t, Entry{ID: fmt.Sprint(i), Ended: time.Now(), Message: strings.Repeat("x", size)}, time.Time{})
		}
		if kept := list(t); kept[0].Draft == nil || len(kept) > maxEntries+1 {
			t.Errorf("kept %d entries, the oldest being %s", len(kept), kept[0].ID)
		}
	}
}

func TestARingsEndReplacesTheCopyOfItsDraft(t *testing.T) {
	newHistory(t)
	copied := time.Now().Add(-time.Minute)
	record(t, Entry{ID: "a", Ended: copied, Status: ring.Withdrawn, Draft: &ring.Draft{Text: "ha"}}, time.Time{})
	record(t, Entry{ID: "a", Ended: time.Now(), Status: ring.Answered}, copied)
	record(t, Entry{ID: "a", Ended: time.Now(), Status: ring.Late, Draft: &ring.Draft{Text: "too"}}, time.Time{})
	if found, _ := Find("a"); len(list(t)) != 2 || found.Status != ring.Answered {
		t.Errorf("found %v among %v", found, list(t))
	}
}
