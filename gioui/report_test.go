package gioui

import (
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func finishedTurn(message string) ring.Request {
	r := ask("a", message)
	r.EndsTurn = true
	return r
}

func TestALongReportSaysThatThereIsMoreBelow(t *testing.T) {
	s := newScreen(t, finishedTurn(strings.Repeat("Did this.\n\n", 80)+"Shall I push?"))
	equal(t, "it says so", s.shows("more lines below"), true)
}

func TestTheWindowFitsTheTabInFront(t *testing.T) {
	s := newScreen(t, ask("short", "?"), ask("b", "?"))
	size, answer := s.size, s.middle(onAnswer, 0)
	s.arrive(finishedTurn(strings.Repeat("Did this and that. ", 2000)))
	equal(t, "the size with a report behind", s.size, size)
	equal(t, "where Answer is", s.middle(onAnswer, 0), answer)
	s.model.Cycle(-1, s.clock)
	s.frame()
	equal(t, "it has grown for the report", s.size.X > size.X && s.size.Y > size.Y, true)
	s.model.Cycle(1, s.clock)
	s.frame()
	equal(t, "the size again", s.size, size)
}

func TestACommandInAReplyIsSentAsWordsOnlyOnPurpose(t *testing.T) {
	for reply, isCommand := range map[string]bool{"/compact": true, "/review the tests": true, "/usr/bin is fine": false, "and/or": false} {
		s := newScreen(t, finishedTurn("Done."))
		s.play(reply + "⏎")
		equal(t, reply+" is held back", s.sent() == "" && s.shows("only in the terminal"), isCommand)
		s.play("…⏎")
		s.wantAnswer("a", reply)
	}
}

func TestGoingToTheTerminalLetsATurnGoUnlessItHasADraft(t *testing.T) {
	for draft, stays := range map[string]bool{"": false, "half": true} {
		s := newScreen(t, finishedTurn("Done."))
		s.play(draft)
		s.model.StartGoTo()
		s.model.EndGoTo(true, nil, s.clock)
		equal(t, "the tab stays", s.model.Len() == 1, stays)
	}
}

func TestAReplyThatCannotBeSentCanBeCopied(t *testing.T) {
	s := newScreen(t)
	s.model.Apply(ring.Change{ID: "a", Request: finishedTurn("Done."), Draft: ring.Draft{Text: "now push"}, State: ring.State{IsOver: true}}, s.clock)
	s.wait(time.Second)
	s.play("⏎")
	equal(t, "the clipboard", s.clipboard(), "now push")
	equal(t, "it stays and says so", s.model.Len() == 1 && s.shows("Copied"), true)
}

func TestAReportThatTakesNoReplyLeadsToItsTerminal(t *testing.T) {
	r := finishedTurn("Done.")
	r.Options, r.Origin.Terminal = []string{ring.OK}, new(ring.TerminalIDs)
	s := newScreen(t, r)
	equal(t, "it offers OK", s.shows("OK"), false)
	equal(t, "its main button is in the footer", s.middle(onGo, 0).Y, s.middle(onDismiss, 0).Y)
}
