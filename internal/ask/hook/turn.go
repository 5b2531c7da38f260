package hook

import (
	"cmp"
	"context"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/attention"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/session"
)

// notHeld is why the report of a turn that could have taken a reply takes none.
const notHeld = "Ring let this turn end, as you seemed to be at its terminal"

// endTurn holds a turn while words from Ring could continue it. What is left to ring after that is a notice.
func (h handler) endTurn(ctx context.Context, action session.Action) (reply agent.Reply, err error) {
	if h.CanSend() && action.NoReply == "" {
		return reply, h.handOver(handover{Waiter: action.Waiter, Report: action.Report, Await: action.Await})
	}
	watch := h.watch(ctx, time.Time{})
	if !action.Report.IsLong && !watch.Signals.Any() {
		action.Report = session.Report{}
	}
	if !action.Report.IsLong && action.Await == nil && h.Client.Audience(h.program) != agent.Person {
		action.NoReply = cmp.Or(action.NoReply, "Ring holds no short turn of what may be a script")
	}
	person := watch.Person()
	verdict := action.Report.Judge(person, session.Tab{}, time.Now())
	var hindrance string
	if h.holds(action, person, verdict) {
		if hindrance = h.Hindrance(); hindrance == "" {
			reply, verdict = h.holdTurn(ctx, watch, action)
		}
		if hindrance == "" && verdict != session.Over {
			hindrance = h.Hindrance()
		}
	}
	turn := handover{Waiter: action.Waiter, Report: action.Report, NoReply: cmp.Or(action.NoReply, hindrance, notHeld), InSight: watch.Person().InSight}
	switch {
	case verdict == session.Over:
		h.leave(action.Waiter)
		return reply, nil
	case !watch.Signals.Any() && hindrance == "":
		return reply, h.followNotice(ctx, watch, turn)
	}
	return reply, h.handOver(turn)
}

// holds also keeps a hook that its client does not wait for, so that a report which rings later takes a reply.
func (h handler) holds(action session.Action, p attention.Person, v session.Verdict) bool {
	return action.Holds(p, v) || h.holdsNothing() && action.NoReply == "" && (v != session.Over || action.Await != nil)
}

// holdTurn waits for words to continue the turn with: a reply to its report, or an answer
// to a ring that the agent left open. Unless the verdict is Over, the report is yet to ring.
func (h handler) holdTurn(ctx context.Context, watch *attention.Watch, action session.Action) (agent.Reply, session.Verdict) {
	ctx, _, cancel := h.wait(ctx, action.Waiter)
	defer cancel()
	asker := ask.New(h.log)
	defer asker.Close()
	ended := make(chan *ask.Wait, len(action.Await))
	var awaited int
	for _, id := range action.Await { // their tabs then stop saying that nobody waits
		if wait, err := asker.Resume(id); err == nil { // else it has just been collected
			awaited++
			go func() {
				<-wait.Done()
				ended <- wait
			}()
		}
	}
	report := &tab{start: func() *ask.Wait { return asker.Start(h.report(action.Report.Took, "")) }}
	var reply string
	var answered bool
	var verdict session.Verdict
	rests, goesOn := h.followCourse(ctx, !h.holdsNothing())
	for {
		if outcome := report.outcome(); outcome.Status != "" {
			reply, action.Report, report = h.readReply(outcome), session.Report{}, &tab{}
		}
		if awaited == 0 {
			action.Await = nil
		}
		person, sampled := watch.Follow()
		state := report.state(answered || person.HasStayed || person.HasTyped)
		verdict = action.Report.Judge(person, state, time.Now())
		// Ending the hook would close the report's tab while it has a draft.
		if reply != "" || answered && !state.HasDraft || !h.holds(action, person, verdict) {
			break
		}
		report.show(verdict == session.Showing && rests == nil)
		select {
		case <-rests:
			rests = nil
		case <-goesOn:
			if report.wait == nil || !report.wait.IsDone() { // else a reply has come just in time
				return agent.Reply{}, verdict
			}
		case <-ctx.Done():
			return agent.Reply{}, session.Over
		case <-sampled:
		case <-report.done():
		case wait := <-ended:
			awaited--
			answered = answered || session.HasContent(wait.Outcome())
		}
	}
	late, _ := h.session.Step(h.Event, session.Facts{WasHeld: true}) // a failure must not cost the reply
	words := paragraphs(after(replyLead, reply), wordAnswers(late.Answers))
	if person := watch.Person(); words != "" || person.HasTyped && person.IsSure {
		verdict = session.Over
	}
	return agent.Reply{Context: words}, verdict
}

// readReply also makes a reply the last thing that the user asked. If that fails, a later tab only shows less.
func (h handler) readReply(outcome ring.Outcome) string {
	if outcome.Status == ring.Answered && !isBlank(outcome.Text) {
		asked := h.session.Seal(session.Prompt{Prompt: startOf(outcome.Text), Window: h.session.LastPrompt().Window})
		_ = h.session.Update(func(r *session.Record) { r.Asked = asked })
		return outcome.Text
	}
	if outcome.Status != ring.Withdrawn {
		_ = h.session.Update((*session.Record).CloseReport)
	}
	return ""
}

// followNotice rings for a turn that is not held, once that is due, and stays until its end has been
// seen. The tab outlives this hook, since the agent may wake and end again before they come.
func (h handler) followNotice(ctx context.Context, watch *attention.Watch, turn handover) (err error) {
	defer h.leave(turn.Waiter)
	ctx, _, cancel := h.wait(ctx, turn.Waiter)
	defer cancel()
	asker := ask.New(h.log)
	notice := &tab{start: func() *ask.Wait {
		wait := asker.StartDetached(h.report(turn.Report.Took, turn.NoReply))
		err = h.session.Update(func(r *session.Record) { r.LeaveNotice(turn.Waiter, wait.ID) })
		return wait
	}}
	var verdict session.Verdict
	defer func() {
		asker.Close() // first, or it would post a cancelled ring again
		if r, _ := h.session.Read(); notice.wait != nil && (verdict != session.Showing || r.Notice != notice.wait.ID) {
			h.session.Spool.Cancel(notice.wait.ID)
		}
	}()
	rests, goesOn := h.followCourse(ctx, !IsInBackground())
	// What has ended with the hook may have been only a wrapper around it, and a long turn must not be missed for that.
	outlivesClient := turn.Report.IsLong && !h.isClientRunning()
	for err == nil && notice.outcome().Status == "" && (outlivesClient || h.isClientRunning()) {
		person, sampled := watch.Follow()
		if verdict = turn.Report.Judge(person, notice.state(person.HasStayed || person.HasTyped), time.Now()); verdict == session.Over {
			break
		}
		if notice.show(verdict == session.Showing && rests == nil); sampled == nil && notice.wait != nil { // nothing can change its verdict
			await(ctx, notice.wait.Ready())
			break
		}
		select {
		case <-ctx.Done():
			return err
		case <-rests:
			rests = nil
		case <-goesOn:
			if !h.MayWake {
				verdict = session.Over
			}
			return err
		case <-sampled:
		case <-notice.done():
		}
	}
	return err
}
