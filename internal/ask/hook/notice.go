package hook

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

const (
	// blockTopic is the topic of a notice that belongs to no known call.
	blockTopic = "block"
	errorTopic = "error"
	// commandLimit is how long a process that the client has started is taken
	// for the allowed command. It may be another session's.
	commandLimit = 2 * time.Minute
)

// noticeBlock rings for something that only the terminal can answer.
func (h handler) noticeBlock(ctx context.Context) error {
	if h.client.reportsUnanswered && h.needsPermission {
		// The prompt may have a hook of its own, which rings now or has rung already.
		if h.state.tellToRing() || h.state.take(declined) {
			return nil
		}
	}
	holdsClient := h.client.promptsAfterHook || h.mayRetry
	if holdsClient && !IsInBackground() {
		return h.continueInBackground()
	}
	before := h.program.Children()
	topic := blockTopic
	if h.mayRetry {
		topic = errorTopic
	}
	h.state.withdraw(h.Agent, topic) // the newer notice replaces the older
	ctx, w, err := h.wait(ctx, cmp.Or(h.call, topic))
	if err != nil {
		return err
	}
	defer w.leave()
	if IsInBackground() {
		_ = os.Stdout.Close() // lets the hook end
	}
	h.terminal.afterPrompts(w.cancel)
	if h.isLeftBlocked(ctx, before) {
		h.askOne(ctx, h.blockRequest())
	}
	return nil
}

// isLeftBlocked waits until the user needs a bell, or has answered after all.
func (h handler) isLeftBlocked(ctx context.Context, before []process.ID) bool {
	if !h.client.reportsUnanswered && !sleep(ctx, unansweredDelay) {
		return false
	}
	if now := h.terminal.status(); now != unknown {
		return now == prompting
	}
	if h.client.reportsUnanswered { // it has just said so
		return true
	}
	// The only sign left that "Yes" has started a long command is its process.
	isNew := func(child process.ID) bool { return !slices.Contains(before, child) }
	deadline := time.Now().Add(commandLimit)
	for time.Now().Before(deadline) && slices.ContainsFunc(h.program.Children(), isNew) {
		if !sleep(ctx, unansweredDelay) {
			return false
		}
	}
	return true
}

func (h handler) blockRequest() ring.Request {
	question := ring.Question{Title: h.client.title + " asks in its terminal", Options: []string{ring.OK}}
	if h.mayRetry {
		question.Title = h.client.title + " has stopped with an error"
	}
	request := h.request(question)
	c := h.client.describe(h.event)
	c.folder = "" // a command may have one of its own, which the event does not name
	if !c.isCommand {
		c.text = strings.TrimSpace(cmp.Or(h.Message, c.question) + "\n" + c.text)
	}
	if shortfall := c.showIn(&request); shortfall != "" {
		request.Warnings = []string{shortfall + ": the terminal has all of it."}
	}
	return request
}
