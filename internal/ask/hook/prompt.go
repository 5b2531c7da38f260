package hook

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// askPrompt puts a prompt of the terminal to the user, once it has gone unanswered.
func (h handler) askPrompt(ctx context.Context, action session.Action, told <-chan struct{}) (reply agent.Reply, err error) {
	call := h.Describe() // with the files as the agent found them
	if !action.AtOnce && !h.awaitDue(ctx, told, nil) {
		return reply, nil
	}
	var note string
	if call.Questions != nil {
		reply.Decision = h.askQuestions(ctx, call)
	} else {
		reply.Decision, note = h.askPermission(ctx, call)
	}
	err = h.session.Update(func(r *session.Record) {
		r.EndPrompt(h.Event, action.Waiter, reply.Decision, note, ctx.Err() == nil, time.Now())
	})
	if h.Client.TakesNoteAtOnce {
		reply.Context = after(noteLead, note)
	} else if !isBlank(note) {
		return reply, err // the call must not run without its note
	}
	return reply, nil
}

// noticeBlock rings for something that only the terminal can answer.
func (h handler) noticeBlock(ctx context.Context) {
	before := h.program.Children()
	if IsInBackground() {
		_ = os.Stdout.Close() // lets the hook end
	}
	if h.awaitDue(ctx, nil, before) {
		ask.Ask(ctx, h.request(blockRequest(h.Event)), h.log)
	}
}

// awaitDue reports whether the user needs a bell. before lists the client's processes at the event.
func (h handler) awaitDue(ctx context.Context, told <-chan struct{}, before []process.ID) bool {
	isNew := func(child process.ID) bool { return !slices.Contains(before, child) }
	var signs session.Signs
	for start := time.Now(); ; {
		signs.Waited, signs.Terminal = time.Since(start), h.Terminal().Status()
		signs.HasNewChild = h.Kind == agent.Blocked && slices.ContainsFunc(h.program.Children(), isNew)
		rings, again := session.Due(h.Event, signs)
		if again == 0 {
			return rings
		}
		select {
		case <-ctx.Done():
			return false
		case <-told:
			signs.Told = true
		case <-time.After(again):
		}
	}
}

// askPermission returns the note that a call was allowed with.
func (h handler) askPermission(ctx context.Context, call agent.Call) (decision *agent.Decision, note string) {
	if call.IsStale() {
		call.Doubt = "The file has changed since the agent asked"
	}
	request := permissionRequest(h.Event, call)
	outcome := ask.Ask(ctx, h.request(request), h.log)
	switch decision = verdict(call, request, outcome); {
	case !decision.Allows():
		return decision, ""
	case call.IsStale(): // what was allowed is no longer what would happen
		return h.askPermission(ctx, call)
	}
	return decision, outcome.Text
}

// askQuestions opens a tab for each question. The client takes the answers
// together, so a tab that ends unanswered leaves them all to the terminal.
func (h handler) askQuestions(ctx context.Context, call agent.Call) *agent.Decision {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	asker := ask.New(h.log)
	defer asker.Close()
	var waits []*ask.Wait
	for _, request := range call.Questions {
		request.Message = shortenMiddle(request.Message)
		wait := asker.Start(h.request(request))
		waits = append(waits, wait)
		go func() {
			if wait.Collect().Status != ring.Answered {
				cancel()
			}
		}()
		// One at a time, so that the tabs keep their order and a fallback notifies once.
		if !await(ctx, wait.Ready()) || (wait.IsDone() && wait.Collect().Status != ring.Answered) {
			return nil
		}
	}
	var drafts []ring.Draft
	for _, wait := range waits {
		if !await(ctx, wait.Done()) || wait.Collect().Status != ring.Answered {
			return nil
		}
		drafts = append(drafts, wait.Collect().Draft)
	}
	return call.Answer(drafts)
}

// await reports whether done closed before ctx ended.
func await(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-ctx.Done():
		return false
	}
}
