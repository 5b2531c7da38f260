package hook

import (
	"context"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// holdTurn waits for words to continue the turn with: a reply to its report,
// which may be nil, or an answer to a ring that the agent left open.
func (h handler) holdTurn(ctx context.Context, report *ring.Request) output {
	asker := ask.New(h.log)
	defer asker.Close()
	waits := h.state.resumeAll(asker)
	var own *ask.Wait
	if report != nil {
		own = asker.Start(*report)
		waits = append(waits, own)
	}
	ended := make(chan *ask.Wait, len(waits))
	for _, wait := range waits {
		go func() {
			<-wait.Done()
			ended <- wait
		}()
	}
	var reply string
	var answered bool
	for range waits {
		select {
		case <-ctx.Done():
			return output{}
		case wait := <-ended:
			if wait == own {
				reply = h.readReply(own.Outcome())
				own = nil
			} else {
				answered = answered || hasContent(wait.Outcome())
			}
		}
		// Ending the hook would close the report's tab while it has a draft.
		isWriting := own != nil && !h.state.spool.Draft(own.ID).IsEmpty()
		if reply != "" || answered && !isWriting {
			break
		}
	}
	parts := slices.DeleteFunc([]string{reply, h.continueWithAnswers().Context}, isBlank)
	return output{Context: strings.Join(parts, "\n\n")}
}

func (h handler) readReply(outcome ring.Outcome) string {
	if outcome.Status == ring.Answered && !isBlank(outcome.Text) {
		return replyLead + "\n\n" + outcome.Text
	}
	if outcome.Status != ring.Withdrawn {
		h.state.unset(typed)
	}
	return ""
}

// continueWithAnswers lets an answer count as a prompt, so that the end of the work it starts can ring.
func (h handler) continueWithAnswers() output {
	answers := h.takeAnswers()
	if answers.Context == "" {
		return answers
	}
	h.state.unset(rang)
	if _, ok := h.state.since(typed); !ok {
		_ = h.state.set(typed) // a failure must not cost the answer
	}
	return answers
}
