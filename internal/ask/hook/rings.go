package hook

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// rings opens a hook's rings, as the user's settings say.
type rings struct {
	log       io.Writer
	disabled  bool
	timeoutMs ring.Millis
	longTurn  time.Duration
}

func newRings(log io.Writer) (rings, error) {
	settings, err := config.Read()
	longTurn, longErr := config.LongTurn()
	if longErr != nil {
		fmt.Fprintln(log, "ring-mcp:", longErr)
	}
	return rings{log: log, disabled: settings.Disabled, timeoutMs: settings.TimeoutMs, longTurn: longTurn}, err
}

// newRequest adds to a question what all rings from hooks share.
func (r rings) newRequest(origin ring.Origin, question ring.Question) ring.Request {
	question.Title = ring.Shorten(question.Title, ring.MaxTitle)
	question.TimeoutMs = r.timeoutMs
	return ring.Request{Question: question, Version: ring.LongFormat, Origin: origin}
}

// askOne waits for the outcome of a ring. If ctx ends first, the tab goes.
func (r rings) askOne(ctx context.Context, request ring.Request) ring.Outcome {
	return ask.Ask(ctx, request, r.log)
}

// askAll opens a tab for each request and returns their answers. If one ends
// unanswered, the others go and it returns nil.
func (r rings) askAll(ctx context.Context, requests []ring.Request) []ring.Draft {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	asker := ask.New(r.log)
	defer asker.Close()
	waits := make([]*ask.Wait, len(requests))
	for i, request := range requests {
		wait := asker.Start(request)
		waits[i] = wait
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
	drafts := make([]ring.Draft, len(waits))
	for i, wait := range waits {
		if !await(ctx, wait.Done()) || wait.Collect().Status != ring.Answered {
			return nil
		}
		drafts[i] = wait.Collect().Draft
	}
	return drafts
}

// leaveOpen opens a ring that outlives this process. It gives the ring's id to
// started, and then waits until the ring is shown or ctx ends.
func (r rings) leaveOpen(ctx context.Context, request ring.Request, started func(id string)) {
	asker := ask.New(r.log)
	defer asker.Close()
	wait := asker.StartDetached(request)
	started(wait.ID)
	await(ctx, wait.Ready())
}

// cancel takes away a ring that was left open.
func (s state) cancel(id string) { s.spool.Cancel(id) }

// await reports whether done closed before ctx ended.
func await(ctx context.Context, done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-ctx.Done():
		return false
	}
}
