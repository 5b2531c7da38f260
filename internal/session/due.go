package session

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
)

const (
	// unansweredDelay is how long a prompt shows before it rings. Claude Code waits as long.
	unansweredDelay = 6 * time.Second
	// subagentDelay gives the terminal time to show a subagent's prompt. For
	// one in the background it does not, until this hook has ended.
	subagentDelay = time.Second
	// promptLimit ends the wait for the client's report of an unanswered prompt,
	// which never comes if the client is waiting for this hook.
	promptLimit = 30 * time.Second
	// commandLimit is how long a process that the client has started is taken
	// for the allowed command. It may be another session's.
	commandLimit = 2 * time.Minute
)

// Signs are what a waiting hook knows of its prompt.
type Signs struct {
	Waited   time.Duration
	Terminal agent.Status
	// Told is the waiter's, and HasNewChild is set if the client has started a process since the event.
	Told, HasNewChild bool
}

// Due says whether a prompt or a notice needs a bell. While that is open, it says when to ask again.
func Due(e agent.Event, s Signs) (rings bool, again time.Duration) {
	isPrompting, isReported := s.Terminal == agent.Prompting, e.Client.ReportsUnanswered
	switch {
	case !isReported && s.Waited < unansweredDelay:
		return false, unansweredDelay - s.Waited
	case e.Kind == agent.Blocked && s.Terminal != agent.Unknown:
		return isPrompting, 0
	case e.Kind == agent.Blocked && !isReported && s.HasNewChild && s.Waited < commandLimit:
		return false, unansweredDelay // the only sign left that "Yes" has started a long command
	case e.Kind == agent.Blocked, !isReported, s.Told:
		return true, 0
	// Time alone cannot tell from here on: "Yes" in the terminal leaves this hook
	// running, and no event follows until the command has ended.
	case e.Subagent != "" && s.Waited >= subagentDelay && !isPrompting:
		return true, 0
	case s.Waited >= promptLimit:
		return isPrompting, 0
	case e.Subagent != "":
		return false, subagentDelay // the prompt on show may be another's
	}
	return false, promptLimit - s.Waited
}
