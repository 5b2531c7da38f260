package session

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/attention"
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
	// reviewLimit is how long a model may take to decide a prompt.
	reviewLimit = time.Minute
	// commandLimit is how long a process that the client has started is taken
	// for the allowed command. It may be another session's.
	commandLimit = 2 * time.Minute
	// typedCommandLimit takes its place once the user has typed at the prompt.
	typedCommandLimit = 30 * time.Minute

	// WhenTheyLeave is when to ask again about a prompt that the person is at.
	WhenTheyLeave time.Duration = -1
)

// Signs are what a waiting hook knows of its prompt.
type Signs struct {
	Waited   time.Duration
	Terminal agent.Status
	// Told is the waiter's, and HasNewChild is set if the client has started a process since the event.
	Told, HasNewChild bool
	// AtOnce is the Action's.
	AtOnce bool
	Person attention.Person
}

// Due says whether a prompt or a notice needs a bell. While that is open, it says when to ask again.
func Due(e agent.Event, s Signs) (rings bool, again time.Duration) {
	isThere := s.Person.State == attention.There
	if s.AtOnce && !isThere {
		return true, 0
	}
	switch rings, again = isUnanswered(e, s); {
	case !rings || !isThere || !IsInTerminal(e, func() agent.Status { return s.Terminal }):
		return rings, again
	case e.Subagent != "":
		return false, subagentDelay // the prompt on show may be another's
	}
	return false, WhenTheyLeave
}

// IsInTerminal reports whether a person at the terminal has the prompt before them. It asks for the status only if need be.
func IsInTerminal(e agent.Event, status func() agent.Status) bool {
	return e.Subagent == "" || !e.Client.ReportsUnanswered || status() == agent.Prompting
}

func isUnanswered(e agent.Event, s Signs) (rings bool, again time.Duration) {
	isPrompting, isReported := s.Terminal == agent.Prompting, e.Client.ReportsUnanswered
	switch {
	case e.IsReviewed && s.Waited < reviewLimit:
		return false, reviewLimit - s.Waited
	case !isReported && s.Waited < unansweredDelay:
		return false, unansweredDelay - s.Waited
	case e.Kind == agent.Blocked && s.Terminal != agent.Unknown:
		return isPrompting, 0
	case e.Kind == agent.Blocked && !isReported && s.HasNewChild && (s.Waited < commandLimit || s.Person.HasTyped && s.Waited < typedCommandLimit):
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
