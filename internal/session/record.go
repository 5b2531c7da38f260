// Package session keeps one record for each session of a client, and holds the
// rules by which hook events change it.
//
// The rules are Step and Due, with the methods of Record. They do no I/O, and
// time is passed in. A Session gathers their facts and stores the record.
package session

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
)

// A Record is all that a session's hooks remember. It has subagents, calls and turns only as digests.
type Record struct {
	// Typed is when the user sent a prompt, if they have not been rung since.
	Typed time.Time `json:"typed,omitzero"`
	// Woken is when something else started a turn.
	Woken time.Time `json:"woken,omitzero"`
	// Ended is when the last turn did, for a client that reports a queued prompt only then.
	Ended time.Time `json:"ended,omitzero"`
	// MayHaveQueued is set if the user has typed during the turn, in a client that hides its queue.
	MayHaveQueued bool `json:"mayHaveQueued,omitempty"`
	// Rang is when the user saw the agent's own ring.
	Rang time.Time `json:"rang,omitzero"`
	// Answered is when the user decided the last prompt, if that was in Ring.
	Answered time.Time `json:"answered,omitzero"`
	// Declined is set if the user left a prompt to the terminal before the client reported it.
	Declined bool `json:"declined,omitempty"`
	// Stops counts the turn's ends in a row.
	Stops int `json:"stops,omitempty"`
	// Notice is the id of a report's tab that was left open.
	Notice string `json:"notice,omitempty"`
	// Asked is the last prompt, sealed.
	Asked []byte `json:"asked,omitempty"`

	Waiters []Waiter   `json:"waiters,omitempty"`
	Notes   []Note     `json:"notes,omitempty"`
	Rings   []OpenRing `json:"rings,omitempty"`
}

// A Waiter is a hook that rings or is about to.
type Waiter struct {
	ID       string `json:"id"`
	Subagent string `json:"subagent"`
	// Topic is a call, or else what kind of thing it waits on.
	Topic string `json:"topic"`
	// Told is set once the client has said that its terminal is being left unanswered.
	Told bool `json:"told,omitempty"`
	// Withdrawn stays until the hook has left, which tells it from a record that a temp cleaner took.
	Withdrawn time.Time `json:"withdrawn,omitzero"`
}

// A Note goes to the model when the call that was allowed with it ends. It is kept even
// when empty, so that this end does not withdraw an identical call that still waits.
type Note struct {
	Subagent string `json:"subagent"`
	Call     string `json:"call"`
	Text     string `json:"text,omitempty"`
}

// An OpenRing is one of the agent's own that it did not wait for.
type OpenRing struct {
	ID    string `json:"id"`
	Title string `json:"title"`
	// Sent is when its answer went with a prompt of that Turn, which the user may yet take back.
	Sent time.Time `json:"sent,omitzero"`
	Turn string    `json:"turn,omitempty"`
}

// digest hides a text, even a short one, since the session's id is stored nowhere.
func digest(session, text string) string {
	sum := sha256.Sum256([]byte(session + "\x00" + text))
	return hex.EncodeToString(sum[:8])
}

func (r Record) clone() Record {
	r.Waiters, r.Notes, r.Rings = slices.Clone(r.Waiters), slices.Clone(r.Notes), slices.Clone(r.Rings)
	return r
}

// Waiter has no ID if the record does not list it.
func (r Record) Waiter(id string) Waiter {
	if i := slices.IndexFunc(r.Waiters, func(w Waiter) bool { return w.ID == id }); i >= 0 {
		return r.Waiters[i]
	}
	return Waiter{}
}

// Join lists a waiter, once.
func (r *Record) Join(w Waiter) {
	if r.Waiter(w.ID).ID == "" {
		r.Waiters = append(r.Waiters, w)
	}
}

// Leave takes a waiter off the list.
func (r *Record) Leave(id string) {
	r.Waiters = slices.DeleteFunc(r.Waiters, func(w Waiter) bool { return w.ID == id })
}

// remember notes that a ring is this session's, which its server cannot know.
func (r *Record) remember(id, title string) {
	if !slices.ContainsFunc(r.Rings, func(o OpenRing) bool { return o.ID == id }) {
		r.Rings = append(r.Rings, OpenRing{ID: id, Title: title})
	}
}

// EndPrompt notes how a prompt's tab ended. With no decision, isLeft says that
// the user left it to the terminal, rather than answered it there.
func (r *Record) EndPrompt(e agent.Event, w Waiter, decision *agent.Decision, note string, isLeft bool, now time.Time) {
	r.Answered = now
	if decision == nil {
		r.Answered = time.Time{}
		r.Declined = r.Declined || isLeft && e.Client.ReportsUnanswered && !r.Waiter(w.ID).Told
	}
	if decision.Allows() && !e.Client.TakesNoteAtOnce {
		r.Notes = append(r.Notes, Note{w.Subagent, w.Topic, note})
	}
}

// NoteTyping notes keys in the terminal, if the turn for which the waiter looked out still runs.
func (r *Record) NoteTyping(w Waiter) {
	r.MayHaveQueued = r.MayHaveQueued || r.Waiter(w.ID).ID != "" && r.Waiter(w.ID).Withdrawn.IsZero()
}

// CloseReport notes that the user let the turn end, so that its time counts no more.
func (r *Record) CloseReport() { r.Typed = time.Time{} }

// LeaveNotice notes a report's tab, unless a later event has already withdrawn its hook.
func (r *Record) LeaveNotice(w Waiter, id string) {
	if r.Waiter(w.ID).Withdrawn.IsZero() {
		r.Notice = id
	}
}
