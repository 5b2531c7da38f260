// Package history keeps recent rings with their answers and unsent drafts, so
// that a slip on Esc loses nothing. Each ring is a file, so writers need no lock.
package history

import (
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

const (
	formatVersion = 1

	maxEntries = 500
	maxBytes   = 16 << 20
	entryLife  = 30 * 24 * time.Hour
	draftLife  = 24 * time.Hour

	// A name is the time the ring ended and a suffix, so pruning reads no entry.
	nameLayout  = "20060102T150405.000000000Z"
	plainSuffix = ".json"
	draftSuffix = ".draft.json"
)

// An Entry is one ring that has ended.
type Entry struct {
	Version int         `json:"version"`
	ID      string      `json:"id"`
	Asked   time.Time   `json:"asked"`
	Ended   time.Time   `json:"ended"`
	Origin  ring.Origin `json:"origin,omitzero"`
	Title   string      `json:"title"`
	Message string      `json:"message,omitempty"`
	Details string      `json:"details,omitempty"`
	Options []string    `json:"options,omitempty"`
	Status  ring.Status `json:"status"`
	// Surface is where the person answered or dismissed it.
	Surface ring.Surface `json:"surface,omitempty"`
	Answer  *ring.Draft  `json:"answer,omitempty"`
	Draft   *ring.Draft  `json:"draft,omitempty"`
}

// NewEntry describes a ring that ends now, with any draft that was left unsent.
func NewEntry(id string, request ring.Request, outcome ring.Outcome, unsent ring.Draft, now time.Time) Entry {
	outcome.Draft = request.PublicDraft(outcome.Draft)
	unsent = request.PublicDraft(unsent)
	if request.WaitsInTerminal() && outcome.Status == ring.Answered && outcome.IsEmpty() {
		outcome.Status = ring.Dismissed // its terminal still waits for the answer
	}
	whole := request.Readable()
	request = request.Public()
	if !request.Permission && unsent.IsEmpty() { // long reports must not fill the room for drafts
		request.Message = whole.Message
		request.Details = whole.Details
	}
	entry := Entry{
		ID:      id,
		Asked:   request.Created,
		Ended:   now,
		Origin:  request.Origin,
		Title:   request.Title,
		Message: request.Message,
		Details: request.Details,
		Options: request.Options,
		Status:  outcome.Status,
	}
	if outcome.Status == ring.Answered {
		entry.Answer = &outcome.Draft
	}
	if !unsent.IsEmpty() {
		entry.Draft = &unsent
	}
	return entry
}

// Record adds an entry, unless the history is off. If the ring's draft was
// recorded earlier, replaced is that entry's Ended, and that entry is deleted.
func Record(entry Entry, replaced time.Time) error {
	pasted.Renew(entry.files())
	if config.IsHistoryOff() {
		return nil
	}
	dir, err := folder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	entry.Version = formatVersion
	if err := write(dir, entry); err != nil {
		return err
	}
	if !replaced.IsZero() && !replaced.Equal(entry.Ended) {
		_ = os.Remove(filepath.Join(dir, baseName(entry.ID, replaced)+draftSuffix)) // else the draft is there twice
	}
	pruneSometimes(dir)
	return nil
}

// Find returns the newest entry of the ring with that id, other than a late answer.
func Find(id string) (Entry, bool) {
	dir, _ := folder()
	files, _ := os.ReadDir(dir) // no folder, no entries
	for _, file := range slices.Backward(files) {
		if !strings.Contains(file.Name(), idHash(id)) {
			continue
		}
		if entry, err := read(filepath.Join(dir, file.Name())); err == nil && entry.ID == id && entry.Status != ring.Late {
			return entry, true
		}
	}
	return Entry{}, false
}

// OutcomeOf returns how a ring ended, for when its response has been lost. It
// reports false for an earlier ring of the same id, and for an outcome that the
// history does not hold whole, such as a permission prompt's.
func OutcomeOf(id string, request ring.Request) (ring.Outcome, bool) {
	entry, found := Find(id)
	isEarlierRing := !request.Created.IsZero() && !entry.Asked.Equal(request.Created)
	switch {
	case !found || isEarlierRing:
	case entry.Status == ring.Answered && entry.Answer != nil && !request.Permission:
		return ring.Outcome{Status: ring.Answered, Draft: *entry.Answer}, true
	case entry.Draft != nil: // such an entry is written before the ring has ended
	case entry.Status == ring.Dismissed:
		return ring.Outcome{Status: ring.Dismissed}, true
	case entry.Status == ring.TimedOut:
		return ring.Outcome{Status: ring.TimedOut, TimeoutMs: request.TimeoutMs}, true
	}
	return ring.Outcome{}, false
}

// List returns the entries, oldest first.
func List() ([]Entry, error) {
	dir, err := folder()
	if err != nil {
		return nil, err
	}
	paths, err := prune(dir, time.Now())
	entries := make([]Entry, 0, len(paths))
	for _, path := range slices.Backward(paths) {
		entry, readErr := read(path)
		if readErr == nil {
			entries = append(entries, entry)
		} else if !errors.Is(readErr, fs.ErrNotExist) {
			err = errors.Join(err, fmt.Errorf("left out %s: %w", path, readErr))
		}
	}
	return entries, err
}

// Clear deletes every entry, and leaves the pasted files to SweepFiles.
func Clear() error {
	dir, err := folder()
	if err != nil {
		return err
	}
	pasted.Release(pasted.All())
	return os.RemoveAll(dir)
}

func folder() (string, error) {
	cache, err := config.CacheDir()
	return filepath.Join(cache, "history"), err
}

func write(dir string, entry Entry) error {
	data, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	suffix := plainSuffix
	if entry.Draft != nil {
		suffix = draftSuffix
	}
	return atomicfile.Write(filepath.Join(dir, baseName(entry.ID, entry.Ended)+suffix), data)
}

func baseName(id string, ended time.Time) string { return ended.UTC().Format(nameLayout) + idHash(id) }

// idHash keeps two rings apart where the clock is coarse.
func idHash(id string) string { return fmt.Sprintf("-%08x", crc32.ChecksumIEEE([]byte(id))) }

func read(path string) (entry Entry, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return entry, err
	}
	err = json.Unmarshal(data, &entry)
	if entry.Version > formatVersion {
		err = errors.New("a newer Ring wrote it: upgrade to read it")
	}
	return entry, err
}
