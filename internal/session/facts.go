package session

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"
	"regexp"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// Step completes the facts from the spool and the client's files, steps the
// stored record, and does what the action asks of the spool.
func (s Session) Step(e agent.Event, f Facts) (action Action, err error) {
	if arguments, isRing := e.RingArguments(); isRing && e.Kind == agent.ToolEnded {
		f.OwnRing = s.ownRing(arguments, e.Result)
	}
	s.takeOver(e.MovedFrom())
	cancelled := s.claimCancelled(e)
	err = s.Update(func(r *Record) {
		for _, o := range cancelled {
			r.remember(o.ID, o.Title)
		}
		f.Now = time.Now()
		if e.Kind != agent.ToolEnded {
			f.Fates = s.fates(e, r.Rings)
		} else if r.Declined || len(r.Waiters) > 0 {
			f.IsPrompting = e.Terminal().Status() == agent.Prompting
		}
		*r, action = Step(*r, e, f)
	})
	if err != nil {
		return Action{}, err
	}
	for _, answer := range action.Answers {
		s.Spool.MarkCollected(answer.ID)
	}
	if action.Cancel != "" {
		s.Spool.Cancel(action.Cancel)
	}
	return action, nil
}

// takeOver moves here the open rings and the running turn of a session that goes on under this id.
// They are added before they are removed, so that a failure loses none.
func (s Session) takeOver(id string) {
	if id == "" || id == s.id {
		return
	}
	old := sessionIn(s.Spool, id)
	before, _ := old.Read()
	if before.Rings == nil && before.Typed.IsZero() {
		return
	}
	err := s.Update(func(r *Record) {
		for _, o := range before.Rings {
			if o.Sent.IsZero() {
				r.remember(o.ID, o.Title)
			}
		}
		if r.Typed.IsZero() {
			r.Typed, r.Notice, r.Asked = before.Typed, before.Notice, s.Seal(old.LastPrompt())
		}
	})
	if err == nil {
		_ = old.Update(func(r *Record) {
			*r, _ = Step(Record{Waiters: r.Waiters}, agent.Event{Kind: agent.SessionEnded}, Facts{Now: time.Now()})
		})
	}
}

// ownRing knows a ring that was left open by the first id in the result that the spool has.
func (s Session) ownRing(arguments []byte, result string) *OwnRing {
	own := &OwnRing{WasSeen: s.Spool.TakeSeen(arguments)}
	request, waits, err := ring.ReadArguments(arguments, 0)
	if waits || err != nil {
		return own
	}
	ids := regexp.MustCompile(`[0-9a-f-]{36}`).FindAllString(result, -1)
	if i := slices.IndexFunc(ids, func(id string) bool { return !s.Spool.Look(id).IsUnknown() }); i >= 0 {
		own.LeftOpen = OpenRing{ID: ids[i], Title: request.Title}
	}
	return own
}

// claimCancelled finds the answers to this session's cancelled calls, which no event reports.
func (s Session) claimCancelled(e agent.Event) (rings []OpenRing) {
	if e.Kind != agent.TurnStarted && e.Kind != agent.TurnWoken && e.Kind != agent.TurnEnded {
		return nil
	}
	for id, note := range s.Spool.Uncollected() {
		if (note.Session == e.Session || e.HasCall(note.Call)) && s.Spool.Collect(id) {
			rings = append(rings, OpenRing{ID: id, Title: note.Title}) // if they are not stored, the server still tells of them
		}
	}
	return rings
}

func (s Session) fates(e agent.Event, rings []OpenRing) map[string]Fate {
	fates := map[string]Fate{}
	for _, o := range rings {
		if found := s.Spool.Look(o.ID); !found.IsUnknown() {
			// The text is from ring.Earlier. The bare id is also in the call's result.
			fates[o.ID] = Fate{found.Outcome, s.Spool.IsCollected(o.ID), !o.Sent.IsZero() && e.WasTakenBack("(id "+o.ID+")", o.Sent)}
		}
	}
	return fates
}

// A Prompt is what the session's tabs need to know of the user's last one.
type Prompt struct {
	Prompt string
	// Window had the keyboard, so it is the one that the prompt was typed in.
	Window uint64
}

// cipher is keyed by the session's id, which Ring stores nowhere. The record goes
// when the session ends, but a client that is killed leaves it behind.
func (s Session) cipher() cipher.AEAD {
	key := sha256.Sum256([]byte("asked\x00" + s.id))
	block, _ := aes.NewCipher(key[:]) // neither fails for a key of this size
	sealer, _ := cipher.NewGCMWithRandomNonce(block)
	return sealer
}

// Seal makes a prompt fit for Record.Asked.
func (s Session) Seal(prompt Prompt) []byte {
	text, _ := json.Marshal(prompt)
	return s.cipher().Seal(nil, nil, text, nil)
}

// LastPrompt is empty if there is none, and a tab then only shows less.
func (s Session) LastPrompt() (prompt Prompt) {
	r, _ := s.Read()
	if text, err := s.cipher().Open(nil, nil, r.Asked, nil); err == nil {
		_ = json.Unmarshal(text, &prompt)
	}
	return prompt
}
