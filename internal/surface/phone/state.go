package phone

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// How many of each are remembered.
const (
	keptSeen     = 512
	keptAsks     = 4
	keptReceipts = 6
)

// A savedState is what a run leaves for the next, so that the page and the person
// notice no restart. It holds no key, no title, no message and no answer.
type savedState struct {
	// Topic names the pairing that the rest belongs to.
	Topic string
	// Tickets has one for each open ring, by its digest.
	Tickets map[string]*ticket

	// After is the id of the last message read, and Seen those of the notes that were acted on.
	After string
	Seen  []string

	Asks     []string
	Serial   int64
	Receipts []receipt
	Ended    []ending
	// ListDue is set while there is news that no list has told.
	ListDue bool

	// ShownPush is the id of the notification that shows, and StalePushes those still to be withdrawn.
	ShownPush   string
	StalePushes []string
	PushedAt    time.Time
}

// A ticket stands for one opening of one ring. It is random, and goes when the
// ring does, so an old answer fits no later ring, however alike the two are.
type ticket struct {
	Name           string
	Pushed, Listed bool
	// Fetched means that it was in a list which a page had asked for. Other lists may go unread.
	Fetched bool
	// Withheld means that the last body sent was a stand-in, since the server refused the real one.
	Withheld bool
	// File is the id of the attachment in which its body was sent, so that this is uploaded once.
	File string `json:",omitempty"`
	// Refused holds the ids of its refused answers, which old notes played back could push out of Seen.
	Refused []string
}

// A store is the file that holds a savedState.
type store struct {
	path  string
	saved []byte
}

// load starts afresh if the file is missing, damaged or another pairing's.
func (s *store) load(topic string) savedState {
	var m savedState
	s.saved, _ = os.ReadFile(s.path)
	if json.Unmarshal(s.saved, &m) != nil || m.Topic != topic || m.Tickets == nil {
		return savedState{Topic: topic, Tickets: map[string]*ticket{}}
	}
	maps.DeleteFunc(m.Tickets, func(_ string, t *ticket) bool { return t == nil })
	return m
}

// save deletes a file that it cannot replace, since old tickets must not come back.
func (s *store) save(m savedState) {
	data := encode(m)
	if bytes.Equal(data, s.saved) {
		return
	}
	s.saved = data
	if atomicfile.Write(s.path, data) != nil {
		_ = os.Remove(s.path)
	}
}

// keepLast appends an item, and drops the oldest beyond the limit.
func keepLast[T any](items []T, item T, limit int) []T {
	items = append(items, item)
	return items[max(0, len(items)-limit):]
}
