package session

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/attention"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A day is one session on a fake clock, with no spool.
type day struct {
	Record
	Facts
	client agent.Client
	hooks  int
}

func newDay(name string) *day {
	client, _ := agent.Named(name)
	return &day{client: client, Facts: Facts{Now: time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC), LongTurn: 30 * time.Second, Fates: map[string]Fate{}}}
}

func (d *day) after(wait time.Duration) *day {
	d.Now = d.Now.Add(wait)
	return d
}

func (d *day) send(e agent.Event) (action Action) {
	d.hooks++
	d.Hook, e.Client, e.Session = fmt.Sprint(d.hooks), d.client, "session"
	before := d.clone()
	after, action := Step(d.Record, e, d.Facts)
	if !reflect.DeepEqual(before, d.Record) {
		panic("Step has changed its argument")
	}
	d.Record, d.OwnRing = after, nil
	return action
}

func (d *day) on(kind agent.Kind) Action { return d.send(agent.Event{Kind: kind}) }

func (d *day) rings(own OwnRing) {
	d.OwnRing = &own
	if own.LeftOpen.ID != "" {
		d.Fates[own.LeftOpen.ID] = Fate{}
	}
	d.on(agent.ToolEnded)
}

func (d *day) answer(id, text string) {
	d.Fates[id] = Fate{Outcome: ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Text: text}}}
}

func (d *day) isWaiting(a Action) bool {
	w := d.Waiter(a.Waiter.ID)
	return w.ID != "" && w.Withdrawn.IsZero()
}

func (d *day) decide(a Action, decision *agent.Decision, note string) {
	d.EndPrompt(agent.Event{Client: d.client}, a.Waiter, decision, note, true, d.Now)
	d.Leave(a.Waiter.ID)
}

func (a Action) String() string {
	var parts []string
	for _, answer := range a.Answers {
		parts = append(parts, "tells "+answer.Outcome.Text)
	}
	switch {
	case a.Report.IsLong && a.NoReply != "":
		parts = append(parts, "notice: "+a.NoReply)
	case a.Report.IsLong:
		parts = append(parts, "reports "+a.Report.Took.String())
	case a.Await != nil:
		parts = append(parts, "holds for "+a.Await[0])
	}
	return strings.Join(parts, ", ")
}

func TestWhatTheEndOfATurnDoes(t *testing.T) {
	const ended, minute = agent.TurnEnded, time.Minute
	wakes := agent.Event{Kind: ended, MayWake: true}
	open := OwnRing{LeftOpen: OpenRing{ID: "a"}}
	for _, c := range []struct {
		name, want string
		run        func(d *day) Action
	}{
		{"short", "", func(d *day) Action { return d.after(29 * time.Second).on(ended) }},
		{"long", "reports 30s", func(d *day) Action { return d.after(30 * time.Second).on(ended) }},
		{"the clock was set back", "", func(d *day) Action { return d.after(-time.Hour).on(ended) }},
		{"a subagent's", "", func(d *day) Action { return d.after(minute).send(agent.Event{Kind: ended, Subagent: "s"}) }},
		{"failed", "notice: a hook cannot continue this turn", func(d *day) Action { return d.after(minute).on(agent.TurnFailed) }},
		{"just rung", "", func(d *day) Action {
			d.after(minute).rings(OwnRing{WasSeen: true})
			return d.after(29 * time.Second).on(ended)
		}},
		{"rung a while ago", "reports 30s", func(d *day) Action {
			d.rings(OwnRing{WasSeen: true})
			return d.after(30 * time.Second).on(ended)
		}},
		{"its last ring was not seen", "reports 1m0s", func(d *day) Action {
			d.after(minute).rings(OwnRing{WasSeen: true})
			d.rings(OwnRing{})
			return d.on(ended)
		}},
		{"work in the background counts from the prompt", "reports 2m0s", func(d *day) Action {
			if d.after(minute).send(agent.Event{Kind: ended, Paused: true, MayWake: true}).Report.IsLong {
				t.Error("a pause rang")
			}
			d.after(minute).on(agent.TurnWoken)
			return d.on(ended)
		}},
		{"it may wake", "notice: work goes on in the background", func(d *day) Action { return d.after(minute).send(wakes) }},
		{"a monitor wakes it again", "", func(d *day) Action {
			d.Notice = "told"
			d.after(minute).on(agent.TurnWoken)
			return d.send(wakes)
		}},
		{"the report was closed", "", func(d *day) Action {
			d.CloseReport()
			return d.after(minute).on(ended)
		}},
		{"a ninth reply", "notice: Claude Code takes no more than 8 replies in a row from here", func(d *day) Action {
			for range 8 {
				if a := d.after(minute).send(agent.Event{Kind: ended, Continued: true}); a.NoReply != "" {
					return Action{}
				}
			}
			return d.send(agent.Event{Kind: ended, Continued: true})
		}},
		{"a ring is open", "holds for a", func(d *day) Action {
			d.rings(open)
			return d.on(ended)
		}},
		{"a ring was answered", "tells yes", func(d *day) Action {
			d.rings(open)
			d.answer("a", "yes")
			return d.after(minute).on(ended)
		}},
		{"a ring was only closed", "", func(d *day) Action {
			d.rings(open)
			d.answer("a", " ")
			return d.on(ended)
		}},
	} {
		d := newDay(agent.Default)
		d.on(agent.TurnStarted)
		if got := c.run(d).String(); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAnAllowedCallGetsItsNoteAndLeavesAnIdenticalOneWaiting(t *testing.T) {
	d := newDay(agent.Default)
	prompt, end := agent.Event{Kind: agent.Prompted, Call: "ls"}, agent.Event{Kind: agent.ToolEnded, Call: "ls"}
	first, second := d.send(prompt), d.send(prompt)
	d.decide(second, &agent.Decision{Behavior: "allow"}, "be quick")
	if note := d.send(end).Note; note != "be quick" || !d.isWaiting(first) {
		t.Fatalf("got note %q and %+v", note, d.Record)
	}
	if note := d.send(end).Note; note != "" || d.isWaiting(first) {
		t.Fatalf("got note %q and %+v", note, d.Record)
	}
}

func TestAfterAnAnswerInRingPromptsRingAtOnceForTwoMinutes(t *testing.T) {
	d := newDay(agent.Default)
	d.decide(d.on(agent.Prompted), agent.Deny("no"), "")
	if !d.after(119*time.Second).on(agent.Prompted).AtOnce || d.after(time.Second).on(agent.Prompted).AtOnce {
		t.Errorf("got %+v", d.Record)
	}
}

func TestAPromptThatWasLeftToTheTerminalDoesNotRingAgainAsANotice(t *testing.T) {
	d := newDay(agent.Default)
	unanswered := agent.Event{Kind: agent.Blocked, NeedsPermission: true}
	d.decide(d.on(agent.Prompted), nil, "")
	if d.isWaiting(d.send(unanswered)) || !d.isWaiting(d.send(unanswered)) {
		t.Errorf("got %+v", d.Record)
	}
}

func TestWhenAPromptIsDue(t *testing.T) {
	const never = -1
	for _, c := range []struct {
		client string
		event  agent.Event
		signs  Signs
		want   time.Duration
	}{
		{"opencode", agent.Event{Kind: agent.Prompted}, Signs{}, 6 * time.Second},
		{agent.Default, agent.Event{Kind: agent.Prompted}, Signs{Told: true}, 0},
		{agent.Default, agent.Event{Kind: agent.Prompted}, Signs{Terminal: agent.Prompting}, 30 * time.Second},
		{agent.Default, agent.Event{Kind: agent.Prompted}, Signs{Terminal: agent.Working}, never},
		{agent.Default, agent.Event{Kind: agent.Prompted, Subagent: "s"}, Signs{Terminal: agent.Working}, time.Second},
		{agent.Default, agent.Event{Kind: agent.Prompted, Subagent: "s"}, Signs{Terminal: agent.Prompting}, 30 * time.Second},
		{agent.Default, agent.Event{Kind: agent.Blocked}, Signs{HasNewChild: true}, 0},
		{"codex", agent.Event{Kind: agent.Blocked}, Signs{}, 6 * time.Second},
		{"codex", agent.Event{Kind: agent.Blocked}, Signs{HasNewChild: true}, 2 * time.Minute},
		{"copilot", agent.Event{Kind: agent.Blocked}, Signs{Terminal: agent.Working}, never},
	} {
		c.event.Client, _ = agent.Named(c.client)
		rings, again := Due(c.event, c.signs)
		for ; again > 0; rings, again = Due(c.event, c.signs) {
			c.signs.Waited += again
		}
		if rings != (c.want != never) || rings && c.signs.Waited != c.want {
			t.Errorf("%s, kind %d, with %+v: rings is %v, want %v", c.client, c.event.Kind, c.signs, rings, c.want)
		}
	}
}

// Whatever the order of events, each answer reaches the model once, and nothing else outlasts the session.
func TestAWholeDay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := newDay(rapid.SampledFrom([]string{agent.Default, "codex", "gemini", "copilot", "opencode"}).Draw(t, "client"))
		var open, answered, told []string
		send := func(e agent.Event) {
			action := d.send(e)
			for _, answer := range action.Answers {
				told = append(told, answer.ID)
				d.Fates[answer.ID] = Fate{Outcome: answer.Outcome, IsCollected: true}
			}
			if action.Report.IsLong && action.Report.Took < d.LongTurn || action.Await != nil && (e.MayWake || e.Kind != agent.TurnEnded) {
				t.Fatalf("%+v gave %#v", e, action)
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"time passes": func(t *rapid.T) { d.after(time.Duration(rapid.IntRange(0, 4000).Draw(t, "seconds")) * time.Second) },
			"an event": func(t *rapid.T) {
				word := rapid.SampledFrom([]string{"", "", "a", "b"})
				send(agent.Event{
					Kind: agent.Kind(rapid.IntRange(1, int(agent.SessionEnded)).Draw(t, "kind")), Subagent: word.Draw(t, "subagent"),
					Call: word.Draw(t, "call"), Turn: word.Draw(t, "turn"), Continued: rapid.Bool().Draw(t, "continued"),
					MayWake: rapid.Bool().Draw(t, "wakes"), NeedsPermission: rapid.Bool().Draw(t, "permission"),
				})
			},
			"a ring is left open": func(*rapid.T) {
				open = append(open, fmt.Sprint("ring ", d.hooks))
				d.rings(OwnRing{LeftOpen: OpenRing{ID: open[len(open)-1]}})
			},
			"one is answered": func(t *rapid.T) {
				if len(open) == 0 {
					t.Skip()
				}
				d.answer(open[0], "yes")
				answered, open = append(answered, open[0]), open[1:]
			},
		})
		for _, kind := range []agent.Kind{agent.TurnEnded, agent.TurnStarted, agent.SessionEnded} {
			send(agent.Event{Kind: kind})
		}
		if slices.Sort(told); !slices.Equal(told, slices.Sorted(slices.Values(answered))) {
			t.Fatalf("%q were answered, and the model heard of %q", answered, told)
		}
		d.after(withdrawnLife).on(agent.SessionEnded)
		if len(d.Waiters) > 0 || len(d.Notes) > 0 || len(d.Rings) != len(open) {
			t.Fatalf("%q are open, and the session left %+v", open, d.Record)
		}
	})
}

func TestTypingInTheTerminalFreesTheTurnAndLeavesADraftItsTab(t *testing.T) {
	d := newDay(agent.Default)
	d.on(agent.TurnStarted)
	action, typing := d.after(time.Minute).on(agent.TurnEnded), attention.Person{State: attention.There, HasTyped: true, HasSeen: true, IsSure: true, HasStayed: true}
	if v := action.Report.Judge(typing, Tab{IsUp: true, HasDraft: true}, d.Now); v != Showing || action.Holds(typing, v) {
		t.Errorf("got verdict %d, or the turn is held", v)
	}
}

func TestAGuessThatTheySawALongTurnsEndDoesNotCostItsRing(t *testing.T) {
	for name, c := range map[string]struct {
		person attention.Person
		want   Verdict
	}{
		"input in some tab of its window": {attention.Person{HasSeen: true}, Showing},
		"keys, or a slow pointer":         {attention.Person{HasSeen: true, HasTyped: true}, NotYet},
		"and then they leave":             {attention.Person{HasSeen: true, HasTyped: true, State: attention.Away}, Showing},
		"input in its very pane":          {attention.Person{HasSeen: true, IsSure: true, State: attention.Away}, Over},
	} {
		if got := (Report{Took: time.Hour, IsLong: true}).Judge(c.person, Tab{}, time.Now()); got != c.want {
			t.Errorf("%s: got verdict %d, want %d", name, got, c.want)
		}
	}
}
