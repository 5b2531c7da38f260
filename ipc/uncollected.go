package ipc

import "os"

// An Uncollected notes the answer to a call that was cancelled, with what lets
// the hooks of the session that made the call know it for theirs.
type Uncollected struct {
	Title string `json:"title"`
	// Session is the session's id, and Call the call's id in its transcript. A client gives one or the other.
	Session string `json:"session,omitempty"`
	Call    string `json:"call,omitempty"`
}

// LeaveUncollected notes an answer whose response stays in the spool.
func (s *Spool) LeaveUncollected(id string, note Uncollected) error {
	return s.write(s.file(uncollected, id), note)
}

// Uncollected returns the notes by their rings' ids.
func (s *Spool) Uncollected() map[string]Uncollected {
	notes := map[string]Uncollected{}
	for _, id := range s.list(uncollected) {
		if note, err := read(s.file(uncollected, id), parseJSON[Uncollected]); err == nil {
			notes[id] = note
		}
	}
	return notes
}

// Collect removes a note, and reports whether this caller was the one to do so.
func (s *Spool) Collect(id string) bool { return os.Remove(s.file(uncollected, id)) == nil }
