package hook

import (
	"context"
	"errors"
	"time"
)

const (
	// unansweredDelay is how long a prompt shows before it rings. Claude Code waits as long.
	unansweredDelay = 6 * time.Second
	// recentAnswer is how long after an answer in Ring the next prompt rings at once.
	recentAnswer = 2 * time.Minute
	// subagentDelay gives the terminal time to show a subagent's prompt. For
	// one in the background it does not, until this hook has ended.
	subagentDelay = time.Second
	// promptLimit ends the wait for the client's report of an unanswered prompt,
	// which never comes if the client is waiting for this hook.
	promptLimit = 30 * time.Second
)

// askPrompt puts a prompt of the terminal to the user, once it has gone unanswered.
func (h handler) askPrompt(ctx context.Context) (output, error) {
	ctx, w, err := h.wait(ctx, h.call)
	if err != nil {
		return output{}, err
	}
	defer w.leave()
	if h.Agent == "" {
		h.terminal.afterPrompts(w.cancel)
	}
	c := h.client.describe(h.event) // with the files as the agent found them
	if !h.isUserInRing() && !h.awaitUnanswered(ctx, w) {
		return output{}, nil
	}
	var reply output
	if h.Tool == questionTool {
		reply, err = h.askQuestions(ctx, w)
	} else {
		reply, err = h.askPermission(ctx, w, c)
	}
	if reply.Decision != nil {
		_ = h.state.set(answered) // a failure must not cost the decision
		return reply, err
	}
	h.state.unset(answered)
	if ctx.Err() == nil && h.client.reportsUnanswered && !w.wasToldToRing() {
		err = errors.Join(err, h.state.set(declined))
	}
	return reply, err
}

func (h handler) isUserInRing() bool {
	age, ok := h.state.since(answered)
	return ok && age < recentAnswer
}

// awaitUnanswered reports whether the user needs a bell.
func (h handler) awaitUnanswered(ctx context.Context, w *waiter) bool {
	if !h.client.reportsUnanswered {
		return sleep(ctx, unansweredDelay)
	}
	// Time alone cannot tell here: "Yes" in the terminal leaves this hook
	// running, and no event follows until the command has ended.
	var hidden <-chan time.Time
	if h.Agent != "" {
		hidden = time.After(subagentDelay)
	}
	overdue := time.After(promptLimit)
	for {
		select {
		case <-ctx.Done():
			return false
		case <-w.ringNow:
			return true
		case <-hidden:
			if h.terminal.status() != prompting {
				return true
			}
			hidden = time.After(subagentDelay) // the prompt on show may be another's
		case <-overdue:
			return h.terminal.status() == prompting
		}
	}
}

// sleep reports whether the time passed before ctx ended.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
