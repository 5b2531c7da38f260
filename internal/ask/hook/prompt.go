package hook

import (
	"context"
	"os"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/attention"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// A prompt is something that the terminal asks, from its event on.
type prompt struct {
	handler
	// told closes once the client says that its terminal is left unanswered.
	told    <-chan struct{}
	wasTold bool
	watch   *attention.Watch
	began   time.Time
	// children are the client's processes at the event.
	children []process.ID
	// atOnce spares the next ring its delay.
	atOnce bool
}

// askPrompt puts a prompt of the terminal to the user, once it has gone unanswered.
func (h handler) askPrompt(ctx context.Context, action session.Action, told <-chan struct{}) (reply agent.Reply, err error) {
	call := h.Describe() // with the files as the agent found them
	p := &prompt{handler: h, told: told, began: time.Now(), watch: h.watch(ctx, time.Time{}), atOnce: action.AtOnce}
	if !p.awaitDue(ctx) {
		return reply, nil
	}
	var note string
	if call.Questions != nil {
		reply.Decision = p.askQuestions(ctx, call)
	} else {
		reply.Decision, note = p.askPermission(ctx, call)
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
	p := &prompt{handler: h, began: time.Now(), children: h.program.Children()}
	if IsInBackground() {
		_ = os.Stdout.Close() // lets the hook end
	}
	if p.watch = h.watch(ctx, time.Time{}); p.awaitDue(ctx) {
		p.ask(ctx, blockRequest(h.Event))
	}
}

// awaitDue reports whether the user needs a bell.
func (p *prompt) awaitDue(ctx context.Context) bool {
	isNew := func(child process.ID) bool { return !slices.Contains(p.children, child) }
	for ; ; p.atOnce = false {
		person, _ := p.watch.Follow()
		signs := session.Signs{Waited: time.Since(p.began), Terminal: p.Terminal().Status(), Told: p.wasTold, AtOnce: p.atOnce, Person: person}
		signs.HasNewChild = p.Kind == agent.Blocked && slices.ContainsFunc(p.program.Children(), isNew)
		rings, again := session.Due(p.Event, signs)
		switch again {
		case session.WhenTheyLeave:
			if !p.awaitLeaving(ctx) {
				return false
			}
			continue
		case 0:
			p.atOnce = false
			return rings
		}
		select {
		case <-ctx.Done():
			return false
		case <-p.told:
			p.told, p.wasTold = nil, true
		case <-time.After(again):
		}
	}
}

// awaitLeaving reports false if the prompt has gone first, or its client has.
func (p *prompt) awaitLeaving(ctx context.Context) bool {
	for {
		person, sampled := p.watch.Follow()
		if person.State != attention.There {
			return p.isClientRunning()
		}
		if !await(ctx, sampled) {
			return false
		}
	}
}

// askPermission returns the note that a call was allowed with.
func (p *prompt) askPermission(ctx context.Context, call agent.Call) (decision *agent.Decision, note string) {
	if call.IsStale() {
		call.Doubt = "The file has changed since the agent asked"
	}
	request := permissionRequest(p.Event, call)
	outcomes := p.ask(ctx, request)
	if outcomes == nil {
		return nil, ""
	}
	switch decision = verdict(call, request, outcomes[0]); {
	case !decision.Allows():
		return decision, ""
	case call.IsStale(): // what was allowed is no longer what would happen
		return p.askPermission(ctx, call)
	}
	return decision, outcomes[0].Text
}

// askQuestions opens a tab for each question. The client takes the answers together.
func (p *prompt) askQuestions(ctx context.Context, call agent.Call) *agent.Decision {
	requests := slices.Clone(call.Questions)
	for i := range requests {
		requests[i].Message = shortenMiddle(requests[i].Message)
	}
	var drafts []ring.Draft
	for _, outcome := range p.ask(ctx, requests...) {
		drafts = append(drafts, outcome.Draft)
	}
	if drafts == nil {
		return nil
	}
	return call.Answer(drafts)
}

// ask returns an answer to each request, or nil: a tab that ends unanswered leaves them all
// to the terminal. The tabs step aside while the person is there, unless one has a draft.
func (p *prompt) ask(ctx context.Context, requests ...ring.Request) []ring.Outcome {
	asker := ask.New(p.log)
	defer asker.Close()
	ended := make(chan struct{}, 1)
	var tabs []*tab
	for _, request := range requests {
		tabs = append(tabs, &tab{start: func() *ask.Wait { return tellEnd(asker.Start(p.request(request)), ended) }})
	}
	hasDraft := func(t *tab) bool { return t.state(true).HasDraft }
	for shows := true; ; {
		_, sampled := p.watch.Follow()
		var answers []ring.Outcome
		var isOpen bool
		for _, t := range tabs {
			isNew := t.wait == nil && shows
			// One at a time, so that the tabs keep their order and a fallback notifies once.
			if t.show(shows); isNew && !await(ctx, t.wait.Ready()) {
				return nil
			}
			switch outcome := t.outcome(); outcome.Status {
			case "":
				isOpen = isOpen || t.wait != nil
			case ring.Answered:
				answers = append(answers, outcome)
			default:
				return nil
			}
		}
		if len(answers) == len(tabs) {
			return answers
		}
		if !isOpen {
			if shows = p.awaitDue(ctx); !shows {
				return nil
			}
			continue
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ended:
		case <-sampled:
		}
		shows = !p.watch.Person().HasStayed || !session.IsInTerminal(p.Event, p.Terminal().Status) || slices.ContainsFunc(tabs, hasDraft)
	}
}

// tellEnd signals once the ring has ended.
func tellEnd(wait *ask.Wait, ended chan<- struct{}) *ask.Wait {
	go func() {
		<-wait.Done()
		select {
		case ended <- struct{}{}:
		default:
		}
	}()
	return wait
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
