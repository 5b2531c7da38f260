package session

import (
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
)

func TestAQueuedPromptsTurnCountsFromTheOneBefore(t *testing.T) {
	client, _ := agent.Named("codex")
	for gap, want := range map[time.Duration]time.Duration{time.Second: 62 * time.Second, time.Minute: time.Second} {
		var r Record
		var action Action
		now := time.Now()
		for i, wait := range []time.Duration{0, time.Minute, gap, time.Second} {
			now = now.Add(wait)
			e := agent.Event{Client: client, Kind: []agent.Kind{agent.TurnStarted, agent.TurnEnded}[i%2]}
			r, action = Step(r, e, Facts{Now: now, Hook: now.String()})
		}
		if action.Report.Took != want {
			t.Errorf("with a prompt %v after the end, the next took %v", gap, action.Report.Took)
		}
	}
}

func TestAReviewedCallRingsOnlyIfItStillWaitsAfterAMinute(t *testing.T) {
	e := agent.Event{Kind: agent.Blocked, IsReviewed: true}
	for _, c := range []struct {
		Signs
		rings bool
		again time.Duration
	}{
		{Signs{Waited: 12 * time.Second, Terminal: agent.Prompting}, false, 48 * time.Second},
		{Signs{Waited: time.Minute, Terminal: agent.Prompting}, true, 0},
		{Signs{Waited: time.Minute, Terminal: agent.Working}, false, 0},
	} {
		if rings, again := Due(e, c.Signs); rings != c.rings || again != c.again {
			t.Errorf("after %v: rings %t, again in %v", c.Waited, rings, again)
		}
	}
}
