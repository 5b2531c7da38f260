package hook

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

const (
	// recentRing is how long the agent's own ring stands for the end of its turn.
	recentRing = 30 * time.Second

	turnTopic = "turn"
	replyLead = "The user read your last message in Ring and replied:"
)

// takePrompt starts a turn, with the answers that came since the last.
func (h handler) takePrompt() (output, error) {
	if err := h.startTurn(); err != nil {
		return output{}, err
	}
	if h.Agent != "" || !h.client.promptTakesContext {
		return output{}, nil
	}
	return h.takeAnswers(), nil
}

func (h handler) startTurn() error {
	if h.kind == turnWoken {
		h.state.withdraw(h.Agent, turnTopic)
		return h.state.set(woken)
	}
	h.state.withdraw(h.Agent)
	if h.Agent != "" {
		return nil
	}
	h.state.cancelNotice()
	h.state.unset(rang, declined)
	defer h.recordPrompt() // once the session has a folder
	return h.state.set(typed)
}

func (h handler) endTurn(ctx context.Context) (output, error) {
	h.state.endAgent(h.Agent)
	if h.Agent != "" {
		return output{}, nil
	}
	replies, err := h.countReplies()
	if err != nil {
		return output{}, err
	}
	if h.kind == turnEnded && !h.client.dropsReplyAfter(replies) {
		if answers := h.continueWithAnswers(); answers.Context != "" {
			return answers, nil
		}
	}
	took, shouldRing := h.isWorthARing()
	why := h.whyNoReply(replies)
	if !shouldRing && (why != "" || len(h.state.uncollected()) == 0) {
		return output{}, nil
	}
	h.state.cancelNotice()
	ctx, w, err := h.wait(ctx, turnTopic)
	if err != nil {
		return output{}, err
	}
	defer w.leave()
	if why != "" {
		return output{}, h.leaveNotice(ctx, h.report(took), why)
	}
	var request *ring.Request
	if shouldRing {
		report := h.report(took)
		report.Message = shortenMiddle(report.Message)
		request = new(h.withPictures(report))
	}
	h.terminal.afterInterrupt(w.cancel)
	return h.holdTurn(ctx, request), nil
}

// isWorthARing reports whether the turn was long, and the agent has not just rung itself.
func (h handler) isWorthARing() (took time.Duration, worth bool) {
	took, started := h.turnTime()
	if !started || took < h.longTurn || h.paused {
		return took, false
	}
	if age, ok := h.state.since(rang); ok && age < recentRing {
		h.state.unset(typed)
		return took, false
	}
	return took, true
}

func (h handler) report(took time.Duration) ring.Question {
	if h.client.lastMessage != nil {
		h.LastMessage = h.client.lastMessage(h.event)
	}
	report := ring.Question{
		Title:   fmt.Sprint("Finished after ", took.Round(time.Second)),
		Message: cmp.Or(strings.TrimSpace(h.LastMessage), "The turn ended without a message."),
	}
	if h.kind == turnEnded && !isBlank(h.LastMessage) {
		report = withHeadline(report)
	}
	if h.kind == turnFailed {
		report.Title = "Stopped by an error"
	}
	return report
}

// countReplies returns how often in a row hooks have continued this turn,
// whoever's they were.
func (h handler) countReplies() (int, error) {
	if !h.Continued {
		h.state.unset(stops)
	}
	return h.state.count(stops)
}

// whyNoReply is empty if the turn may wait for a reply, and one would arrive.
func (h handler) whyNoReply(replies int) string {
	switch {
	case h.kind == turnFailed:
		return "a hook cannot continue this turn"
	case h.mayWake: // which a waiting hook would prevent
		return "work goes on in the background"
	case h.client.dropsReplyAfter(replies):
		return fmt.Sprintf("%s takes no more than %d replies in a row from here", h.client.title, h.client.maxReplies)
	}
	return ""
}

// turnTime counts work that went on in the background from the prompt that
// began it, except that a monitor must not ring each time it wakes the agent.
func (h handler) turnTime() (took time.Duration, started bool) {
	if _, told := h.state.since(notice); told && h.mayWake {
		return h.state.since(woken)
	}
	return h.state.since(typed, woken)
}

// withPictures is the request for a report, with the local pictures that it names.
func (h handler) withPictures(report ring.Question) ring.Request {
	request := h.request(report)
	_ = attachment.Add(&request, h.Folder, nil) // only a path can be refused
	return request
}

// leaveNotice rings with a tab that takes no reply and outlives this hook.
func (h handler) leaveNotice(ctx context.Context, report ring.Question, why string) error {
	report.Message = shortenMiddle(fmt.Sprintf("**Reply in the terminal:** %s.\n\n%s", why, report.Message))
	report.Options = []string{ring.OK}
	var id string
	var err error
	h.leaveOpen(ctx, h.withPictures(report), func(started string) {
		id = started
		err = atomicfile.Write(h.state.path(string(notice)), []byte(id))
	})
	if err != nil || ctx.Err() != nil {
		h.state.cancel(id)
	}
	return err
}
