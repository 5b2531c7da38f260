package session

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// recentRing is how long the agent's own ring stands for the end of its turn.
	recentRing = 30 * time.Second
	// recentAnswer is how long after an answer in Ring the next prompt rings at once.
	recentAnswer = 2 * time.Minute
	// queueGap is how soon after a turn's end a prompt must have been waiting for it.
	queueGap = 3 * time.Second
	// withdrawnLife is how long a hook that never leaves, as after kill -9, stays listed.
	withdrawnLife = time.Hour

	// The topics of waiters that belong to no known call.
	turnTopic, blockTopic, errorTopic, typingTopic = "turn", "block", "error", "typing"
)

// Facts are what a step needs to know beyond its event.
type Facts struct {
	Now      time.Time
	LongTurn time.Duration
	// Attention is the setting. Without it, a short turn never rings.
	Attention bool
	// Hook names this process, in case it is to wait.
	Hook string
	// TurnStart stands in for a prompt that the client did not report. It may be zero.
	TurnStart time.Time
	// Sealed is the event's prompt, for Record.Asked.
	Sealed []byte
	// WasHeld is set when a turn's end is stepped again, for the answers that came while it was held.
	WasHeld bool
	// IsPrompting is set if the terminal still shows a prompt when a tool has ended.
	IsPrompting bool
	// OwnRing is set if that tool was one of Ring's.
	OwnRing *OwnRing
	// Fates says by id what became of the record's rings. Those that the spool has lost are missing.
	Fates map[string]Fate
}

// An OwnRing is what became of a call of Ring's tools: its ring was left open, was seen, or neither.
type OwnRing struct {
	LeftOpen OpenRing
	WasSeen  bool
}

// A Fate is what the spool and the transcript say of a ring.
type Fate struct {
	// Outcome has no status while the ring is open.
	Outcome                   ring.Outcome
	IsCollected, WasTakenBack bool
}

// An Action is what a hook is to do.
type Action struct {
	// Cancel is the id of a tab to take away.
	Cancel string
	// Note and Answers are for the model.
	Note    string
	Answers []Answer

	// Waiter has an ID if the hook is to stay: for a prompt, a notice or the end of a turn.
	Waiter Waiter
	// AtOnce lets a prompt ring without delay.
	AtOnce bool
	// Report is set if the turn's end may ring.
	Report Report
	// NoReply says why the report can take none. Otherwise the turn is held, also for the rings in Await.
	NoReply string
	Await   []string
}

// An Answer is that of an OpenRing.
type Answer struct {
	OpenRing
	Outcome ring.Outcome
}

type step struct {
	Record
	Facts
	event  agent.Event
	action Action
}

// Step applies the hooks' rules to one event.
func Step(r Record, e agent.Event, f Facts) (Record, Action) {
	s := step{Record: r.clone(), Facts: f, event: e}
	s.Waiters = slices.DeleteFunc(s.Waiters, func(w Waiter) bool { return !w.Withdrawn.IsZero() && !s.within(withdrawnLife, w.Withdrawn) })
	switch e.Kind {
	case agent.TurnStarted, agent.TurnWoken:
		s.startTurn()
	case agent.TurnEnded, agent.TurnFailed:
		s.endTurn()
	case agent.Stopped:
		s.stop()
	case agent.Prompted:
		s.withdraw(s.on(turnTopic))
		s.wait(e.Call)
		s.action.AtOnce = s.within(recentAnswer, s.Answered)
	case agent.Blocked:
		s.block()
	case agent.Unblocked:
		s.withdraw(s.on(blockTopic))
	case agent.ToolEnded:
		s.endTool()
	case agent.SessionEnded:
		s.endSession()
	}
	return s.Record, s.action
}

func (s *step) digest(text string) string { return digest(s.event.Session, text) }

func (s *step) within(d time.Duration, t time.Time) bool { return !t.IsZero() && s.Now.Sub(t) < d }

func (s *step) wait(topic string) {
	s.action.Waiter = Waiter{ID: s.Hook, Subagent: s.digest(s.event.Subagent), Topic: s.digest(topic)}
	s.Join(s.action.Waiter)
}

// isOwn picks the waiters of the event's agent that still wait.
func (s *step) isOwn(w Waiter) bool {
	return w.Withdrawn.IsZero() && w.Subagent == s.digest(s.event.Subagent)
}

func (s *step) on(topic string) func(Waiter) bool {
	return func(w Waiter) bool { return s.isOwn(w) && w.Topic == s.digest(topic) }
}

func (s *step) withdraw(picks func(Waiter) bool) {
	for i, w := range s.Waiters {
		if picks(w) {
			s.Waiters[i].Withdrawn = s.Now
		}
	}
}

func (s *step) cancelNotice() { s.action.Cancel, s.Notice = s.Notice, "" }

func (s *step) startTurn() {
	isMain := s.event.Subagent == ""
	if s.event.Kind == agent.TurnWoken {
		s.withdraw(s.on(turnTopic))
		s.Woken = s.Now
	} else if s.withdraw(s.isOwn); isMain {
		s.cancelNotice()
		if s.Typed.IsZero() || !s.within(queueGap, s.Ended) { // else they have waited since the earlier prompt
			s.Typed = s.Now
		}
		s.Asked, s.Rang, s.Declined, s.MayHaveQueued = s.Sealed, time.Time{}, false, false
		if s.event.Client.HidesQueue && s.Attention {
			s.wait(typingTopic)
		}
	}
	if isMain && s.event.Client.PromptTakesContext {
		s.takeAnswers()
	}
}

// stop ends the waiters of an agent that has stopped, and drops its notes.
func (s *step) stop() {
	s.withdraw(s.isOwn)
	s.Notes = slices.DeleteFunc(s.Notes, func(n Note) bool { return n.Subagent == s.digest(s.event.Subagent) })
}

func (s *step) endTurn() {
	e := s.event
	if s.WasHeld {
		s.continueWithAnswers()
		return
	}
	if s.stop(); e.Subagent != "" {
		return
	}
	if !e.Continued {
		s.Stops = 0
	}
	isFull := e.Client.MaxReplies > 0 && s.Stops >= e.Client.MaxReplies // whoever's hooks continued it
	s.Stops++
	if e.Client.ReportsQueueLate {
		s.Ended = s.Now
	}
	if s.Typed.IsZero() {
		s.Typed = s.TurnStart
	}
	if e.Kind == agent.TurnEnded && !isFull && s.continueWithAnswers() {
		return
	}
	switch {
	case e.Kind == agent.TurnFailed:
		s.action.NoReply = "a hook cannot continue this turn"
	case e.MayWake: // which a waiting hook would prevent
		s.action.NoReply = "work goes on in the background"
	case s.MayHaveQueued:
		s.action.NoReply = "you typed there during this turn, so a message may be queued"
	case isFull:
		s.action.NoReply = fmt.Sprintf("%s takes no more than %d replies in a row from here", e.Client.Title, e.Client.MaxReplies)
	default:
		for _, o := range s.Rings {
			if s.isAwaited(o) {
				s.action.Await = append(s.action.Await, o.ID)
			}
		}
	}
	if s.judgeTurn(); s.action.Report != (Report{}) || s.action.Await != nil {
		s.cancelNotice()
		s.wait(turnTopic)
	}
}

// judgeTurn reports a turn that was long, or that the user started, unless the agent has just rung itself. Background
// work counts from the prompt that began it, but a monitor must not ring each time it wakes the agent.
func (s *step) judgeTurn() {
	start := s.Typed
	if start.IsZero() || s.Notice != "" && s.event.MayWake {
		start = s.Woken
	}
	took := max(s.Now.Sub(start), 0)
	switch isLong := took >= s.LongTurn; {
	case start.IsZero() || s.event.Paused:
	case s.within(recentRing, s.Rang):
		if isLong {
			s.CloseReport()
		}
	case isLong || s.Attention && start.Equal(s.Typed):
		s.action.Report = Report{took, isLong, s.Now.Add(s.LongTurn - took)}
	}
}

func (s *step) block() {
	e := s.event
	if e.Client.ReportsUnanswered && e.NeedsPermission {
		// The prompt may have a hook of its own, which rings now or has rung already.
		hasHook := false
		for i, w := range s.Waiters {
			if w.Withdrawn.IsZero() {
				s.Waiters[i].Told, hasHook = true, true
			}
		}
		if hasHook {
			return
		}
		if s.Declined {
			s.Declined = false
			return
		}
	}
	topic := blockTopic
	if e.MayRetry {
		topic = errorTopic
	}
	s.withdraw(s.on(topic)) // the newer notice replaces the older
	s.wait(cmp.Or(e.Call, topic))
}

// endTool delivers the note that the call was allowed with, or else withdraws its oldest waiter.
func (s *step) endTool() {
	e := s.event
	s.withdraw(s.on(turnTopic)) // an end that was not held was none: something has continued the turn
	if e.Subagent == "" && e.Client.ToolsRenewReplies {
		s.Stops = 0
	}
	if !s.IsPrompting {
		s.Declined = false
		s.withdraw(s.on(blockTopic))
	}
	switch own := s.OwnRing; {
	case own == nil:
	case own.LeftOpen.ID != "":
		s.remember(own.LeftOpen.ID, own.LeftOpen.Title)
		s.Rang = s.Now
	case own.WasSeen:
		s.Rang = s.Now
	default:
		s.Rang = time.Time{}
	}
	if i := slices.IndexFunc(s.Notes, func(n Note) bool { return n.Subagent == s.digest(e.Subagent) && n.Call == s.digest(e.Call) }); i >= 0 {
		s.action.Note = s.Notes[i].Text
		s.Notes = slices.Delete(s.Notes, i, i+1)
	} else if i := slices.IndexFunc(s.Waiters, s.on(e.Call)); i >= 0 {
		s.Waiters[i].Withdrawn = s.Now
	}
}

// endSession keeps the waiters until they have left, and the rings whose answers a resumed session is to get.
func (s *step) endSession() {
	s.cancelNotice()
	s.withdraw(func(w Waiter) bool { return w.Withdrawn.IsZero() })
	rings := slices.DeleteFunc(s.Rings, func(o OpenRing) bool { return o.Sent.IsZero() && !s.isAwaited(o) })
	s.Record = Record{Waiters: s.Waiters, Rings: rings}
}
