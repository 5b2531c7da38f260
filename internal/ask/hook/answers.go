package hook

import (
	"errors"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

const (
	// leftOpen is the prefix of a file for each ring that the agent did not wait for. The id
	// follows it, and the file holds the title.
	leftOpen = "left-open-"
	// withPrompt is the same for a ring whose answer went with a prompt. A dot and
	// the digest of that prompt's turn follow the id.
	withPrompt = "with-prompt-"
	answerLead = "The user has answered in Ring what you had asked there and were not waiting for."
)

// remember notes that a ring is this session's, which its server cannot know.
func (s state) remember(id, title string) error {
	return errors.Join(s.create(leftOpen+id), atomicfile.Write(s.path(leftOpen+id), []byte(title)))
}

// uncollected lists the session's rings whose outcome nobody has passed on.
func (s state) uncollected() (ids []string) {
	for _, name := range s.files(leftOpen, "") {
		id := strings.TrimPrefix(name, leftOpen)
		if !s.spool.IsCollected(id) && !s.spool.Look(id).IsUnknown() {
			ids = append(ids, id)
		}
	}
	return ids
}

// claimCancelled remembers the answers to this session's cancelled calls, which no event reports.
func (h handler) claimCancelled() {
	transcript := sync.OnceValue(func() string { return readEnd(h.Transcript) })
	for id, note := range h.state.spool.Uncollected() {
		isOurs := note.Session == h.Session || note.Call != "" && strings.Contains(transcript(), strconv.Quote(note.Call))
		if isOurs && h.state.spool.Collect(id) {
			_ = h.state.remember(id, note.Title) // failing that, the server still tells of it
		}
	}
}

// takeAnswers words the session's answers for the model, each only once.
func (h handler) takeAnswers() output {
	h.claimCancelled()
	s := h.state
	parts := []string{answerLead}
	isPrompt := h.kind != turnEnded || !h.client.continuesByContext // a block becomes one
	for _, id := range append(h.takenBack(), s.uncollected()...) {
		found := s.spool.Look(id)
		title, _ := os.ReadFile(s.path(leftOpen + id))  // if it has gone, take fails too
		if !found.Ended || !s.take(mark(leftOpen+id)) { // still open, or another hook was first
			continue
		}
		if hasContent(found.Outcome) {
			s.spool.MarkCollected(id)
			parts = append(parts, ring.Earlier(string(title), id, found.Outcome))
			if isPrompt && h.client.takesPromptsBack {
				_ = atomicfile.Write(s.path(withPrompt+id+"."+s.digest(h.turn)), title) // a failure must not cost the answer
			}
		}
	}
	if len(parts) == 1 {
		return output{}
	}
	return output{Context: strings.Join(parts, "\n\n")}
}

// takenBack lists the rings whose answers went with a prompt that the user then
// took back, and remembers them as left open again.
func (h handler) takenBack() (ids []string) {
	if h.kind == turnEnded { // the prompt may still be queued
		return nil
	}
	s := h.state
	for _, name := range s.files(withPrompt, "") {
		id, turn, _ := strings.Cut(strings.TrimPrefix(name, withPrompt), ".")
		if h.turn != "" && turn == s.digest(h.turn) { // this prompt is queued behind that one
			continue
		}
		age, _ := s.since(mark(name))
		if !wasTakenBack(readEnd(h.Transcript), id, age) {
			s.remove(name)
		} else if os.Rename(s.path(name), s.path(leftOpen+id)) == nil {
			ids = append(ids, id)
		}
	}
	return ids
}

// wasTakenBack reads the transcript of Claude Code or Gemini CLI. Esc removes a
// prompt that has no response yet. A queued prompt is not written down, but Up,
// which takes it out of the queue, is.
func wasTakenBack(transcript, id string, age time.Duration) bool {
	if at := strings.LastIndex(transcript, "(id "+id+")"); at >= 0 {
		return !lastEntry(transcript[at:], "type", "assistant", "gemini").Exists()
	}
	return time.Since(lastEntry(transcript, "operation", "popAll").Get("timestamp").Time()) < age
}

// hasContent is false for a report that was only closed, which is no reason to wake the agent.
func hasContent(outcome ring.Outcome) bool {
	return outcome.Status == ring.Answered && !outcome.IsEmpty()
}

// resumeAll waits for the session's rings, so that their tabs stop saying that nobody does.
func (s state) resumeAll(asker *ask.Asker) (waits []*ask.Wait) {
	for _, id := range s.uncollected() {
		if wait, err := asker.Resume(id); err == nil { // else it has just been collected
			waits = append(waits, wait)
		}
	}
	return waits
}
