package hook

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment"
	"github.com/ring-mcp/ring-mcp/internal/session"
)

// endTurn rings for a turn's end, and holds the turn if words could continue it.
func (h handler) endTurn(ctx context.Context, action session.Action) (agent.Reply, error) {
	asker := ask.New(h.log)
	defer asker.Close()
	if action.NoReply != "" {
		return agent.Reply{}, h.leaveNotice(ctx, asker.StartDetached(h.report(action)))
	}
	var waits []*ask.Wait
	for _, id := range action.Await { // their tabs then stop saying that nobody waits
		if wait, err := asker.Resume(id); err == nil { // else it has just been collected
			waits = append(waits, wait)
		}
	}
	var report *ask.Wait
	if action.Reports {
		report = asker.Start(h.report(action))
		waits = append(waits, report)
	}
	reply := h.hold(ctx, waits, report)
	if reply == "" && ctx.Err() != nil {
		return agent.Reply{}, nil
	}
	late, _ := h.session.Step(h.Event, session.Facts{WasHeld: true}) // a failure must not cost the reply
	return agent.Reply{Context: paragraphs(after(replyLead, reply), wordAnswers(late.Answers))}, nil
}

// hold waits for words to continue the turn with: a reply to its report, which
// may be nil, or an answer to a ring that the agent left open.
func (h handler) hold(ctx context.Context, waits []*ask.Wait, report *ask.Wait) (reply string) {
	ended := make(chan *ask.Wait, len(waits))
	for _, wait := range waits {
		go func() {
			<-wait.Done()
			ended <- wait
		}()
	}
	var answered bool
	for range waits {
		select {
		case <-ctx.Done():
			return ""
		case wait := <-ended:
			if wait == report {
				reply, report = h.readReply(wait.Outcome()), nil
			} else {
				answered = answered || session.HasContent(wait.Outcome())
			}
		}
		// Ending the hook would close the report's tab while it has a draft.
		if isWriting := report != nil && report.HasDraft(); reply != "" || answered && !isWriting {
			break
		}
	}
	return reply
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

// leaveNotice waits until a report that takes no reply is shown. Its tab outlives this hook.
func (h handler) leaveNotice(ctx context.Context, notice *ask.Wait) error {
	err := h.session.Update(func(r *session.Record) { r.Notice = notice.ID })
	if err != nil || !await(ctx, notice.Ready()) || ctx.Err() != nil {
		h.session.Spool.Cancel(notice.ID)
	}
	return err
}

// report is the request for a turn's end, with the local pictures that it names.
func (h handler) report(action session.Action) ring.Request {
	last := strings.TrimSpace(h.LastMessage())
	report := ring.Question{
		Title:   fmt.Sprint("Finished after ", action.Took.Round(time.Second)),
		Message: cmp.Or(last, "The turn ended without a message."),
	}
	if h.Kind == agent.TurnFailed {
		report.Title = "Stopped by an error"
	} else if last != "" {
		report = withHeadline(report)
	}
	if action.NoReply != "" {
		report.Message = fmt.Sprintf("**Reply in the terminal:** %s.\n\n%s", action.NoReply, report.Message)
		report.Options = []string{ring.OK}
	}
	report.Message = shortenMiddle(report.Message)
	request := h.request(ring.Request{Question: report})
	_ = attachment.Add(&request, h.Folder, nil) // only a path can be refused
	return request
}

// shortenMiddle shortens a message that is over the limit, and says so. It keeps both
// ends, since a report opens with its result and closes with its question.
func shortenMiddle(message string) string {
	text := []rune(message)
	if len(text) <= ring.MaxDetails {
		return message
	}
	const kept = ring.MaxDetails/2 - 60
	head := string(text[:kept])
	tail := string(text[len(text)-kept:])
	// After a cut inside a code block, text would show as code and code as text.
	const fence = "```"
	if strings.Count(head, fence)%2 == 1 {
		head += "\n" + fence
	}
	if strings.Count(tail, fence)%2 == 1 {
		tail = fence + "\n" + tail
	}
	return fmt.Sprintf("%s\n\n**[… %d characters left out: the terminal has them …]**\n\n%s", head, len(text)-2*kept, tail)
}
