package hook

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/session"
)

// holdsNothing is true if a reply reaches the session after it has gone idle.
func (h handler) holdsNothing() bool { return h.Client.HoldsNothing || h.CanSend() }

// followCourse returns two channels. The first closes once nothing else is about to continue
// the turn, so that it may ring. The second closes if something has, or waits for this hook to end.
func (h handler) followCourse(ctx context.Context, isHeld bool) (rests, goesOn <-chan struct{}) {
	closeIf := func(happens func() bool) <-chan struct{} {
		done := make(chan struct{})
		go func() {
			if happens() {
				close(done)
			}
		}()
		return done
	}
	return closeIf(func() bool { return h.AwaitRest(ctx, h.program, isHeld) }), closeIf(func() bool { return h.AwaitWork(ctx, isHeld) })
}

// followIdle rings for a session that has gone idle, and sends it the reply.
func (h handler) followIdle(ctx context.Context, turn handover) error {
	defer h.leave(turn.Waiter)
	watch := h.watch(ctx, time.Time{})
	if !turn.Report.IsLong && !watch.Signals.Any() {
		turn.Report = session.Report{}
	}
	reply, _ := h.holdTurn(ctx, watch, session.Action{Waiter: turn.Waiter, Report: turn.Report, Await: turn.Await})
	if reply == (agent.Reply{}) {
		return nil
	}
	if err := h.Send(ctx, h.program, reply.Context); err != nil {
		h.returnReply(ctx, reply.Context, err.Error())
	}
	return nil
}

// returnReply shows words that did not reach the agent, in a tab that outlives this hook and the session.
func (h handler) returnReply(ctx context.Context, words, cause string) {
	words = strings.TrimSpace(strings.TrimPrefix(words, replyLead))
	fence := "```"
	for strings.Contains(words, fence) {
		fence += "`"
	}
	request := h.request(ring.Request{Question: ring.Question{
		Title:   "Your reply did not reach " + h.Client.Title,
		Message: shortenMiddle(fmt.Sprintf("Copy it to the terminal.\n\n%s\n%s\n%[1]s\n\nThe cause: %[3]s", fence, words, ring.Literal(cause))),
		Options: []string{ring.OK},
	}})
	request.TimeoutMs = 0
	asker := ask.New(h.log)
	defer asker.Close()
	await(ctx, asker.StartDetached(request).Ready())
}

// noteTyping stays for a turn of a client that leaves no trace of a queued message. Keys in its terminal stand for one.
func (h handler) noteTyping(ctx context.Context, w session.Waiter) error {
	defer h.leave(w)
	ctx, _, cancel := h.wait(ctx, w)
	defer cancel()
	for watch := h.watch(ctx, time.Time{}); watch.Signals.Keys && h.isClientRunning(); {
		person, sampled := watch.Follow()
		if person.HasTyped {
			return h.session.Update(func(r *session.Record) { r.NoteTyping(w) })
		}
		if !await(ctx, sampled) {
			break
		}
	}
	return nil
}
