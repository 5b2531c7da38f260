package session

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// HasContent is false for a ring that was only closed, which is no reason to wake the agent.
func HasContent(outcome ring.Outcome) bool {
	return outcome.Status == ring.Answered && !outcome.IsEmpty()
}

// isAwaited reports whether nobody has passed the ring's outcome on.
func (s *step) isAwaited(o OpenRing) bool {
	fate, isKnown := s.Fates[o.ID]
	return o.Sent.IsZero() && isKnown && !fate.IsCollected
}

// takeAnswers passes each answer on once, and again only if the prompt that it went with was taken back.
func (s *step) takeAnswers() {
	e := s.event
	isPrompt := e.Kind != agent.TurnEnded || !e.Client.ContinuesByContext // a block becomes one
	var kept []OpenRing
	for _, o := range s.Rings {
		fate, wasSent := s.Fates[o.ID], !o.Sent.IsZero()
		mayBeQueued := e.Kind == agent.TurnEnded || e.Turn != "" && o.Turn == s.digest(e.Turn)
		switch {
		case wasSent && mayBeQueued, !wasSent && fate.Outcome.Status == "":
			kept = append(kept, o)
		case wasSent && !fate.WasTakenBack, !wasSent && fate.IsCollected, !HasContent(fate.Outcome):
		default:
			s.action.Answers = append(s.action.Answers, Answer{o, fate.Outcome})
			if isPrompt && e.Client.TakesPromptsBack() {
				kept = append(kept, OpenRing{o.ID, o.Title, s.Now, s.digest(e.Turn)})
			}
		}
	}
	s.Rings = kept
}

// continueWithAnswers lets an answer count as a prompt, so that the end of the work it starts can ring.
func (s *step) continueWithAnswers() bool {
	if s.takeAnswers(); s.action.Answers == nil {
		return false
	}
	s.Rang = time.Time{}
	if s.Typed.IsZero() {
		s.Typed = s.Now
	}
	return true
}
