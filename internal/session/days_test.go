package session

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/attention"
)

// A worker is an agent in one of the world's terminals, with the hook that waits for it.
type worker struct {
	*day
	*terminal
	t     *testing.T
	world *world
	index int
	count map[string]int

	// busyUntil is zero while it waits for the person.
	busyUntil time.Time
	// event is the end or the prompt that it waits at, since began.
	event  agent.Event
	action Action
	began  time.Time
	person attention.Person
	// isOpen is set while a hook follows that event.
	isOpen, isHeld, isUp bool
	// couldSee is set once its window has been before them, and hasSeen once the signals must have told.
	couldSee, hasSeen bool
	// reading counts the samples in a row at which they are known to be there.
	reading int
	// unheard are the agent's own rings, until their answers have reached it.
	unheard map[string]bool
}

func (k *worker) require(holds bool, what string) {
	if !holds {
		k.t.Fatalf("%s: terminal %d %+v\nafter %v, with %+v\nperson %+v\nworld %+v", what, k.index, *k.terminal, k.Now.Sub(k.began), k.action, k.person, *k.world)
	}
}

func (k *worker) work() {
	k.Leave(k.action.Waiter.ID)
	k.isOpen, k.isHeld, k.isUp = false, false, false
	k.busyUntil = k.Now.Add(k.world.seconds([]int{25, 300}[k.world.IntN(2)]))
}

func (k *worker) hear(action Action) bool {
	for _, answer := range action.Answers {
		k.require(k.unheard[answer.ID], "an answer came twice")
		delete(k.unheard, answer.ID)
		k.Fates[answer.ID] = Fate{Outcome: answer.Outcome, IsCollected: true}
		k.count["answers"]++
	}
	return action.Answers != nil
}

// stop ends a stretch of work with a prompt, a ring that is left open, or the turn's end.
func (k *worker) stop() {
	k.event = agent.Event{Kind: agent.TurnEnded, Client: k.client, Session: "session"}
	switch k.world.IntN(8) {
	case 0:
		id := fmt.Sprint("ring ", k.hooks)
		k.unheard[id] = true
		k.rings(OwnRing{LeftOpen: OpenRing{ID: id}})
		k.work()
		return
	case 1, 2:
		k.event.Kind = agent.Prompted
	}
	if k.action = k.send(k.event); k.hear(k.action) {
		k.work()
		return
	}
	k.busyUntil, k.began, k.person, k.reading = time.Time{}, k.Now, attention.Person{}, 0
	k.isOpen, k.isHeld, k.couldSee, k.hasSeen = k.action.Waiter.ID != "", k.event.Kind == agent.TurnEnded, false, false
}

// follow does what a hook does at one sample, and holds that against what is true.
func (k *worker) follow() {
	w, wasUp := k.world, k.isUp
	k.person = k.person.After(w.sample(k.index))
	isHere, waited := w.at == k.index, k.Now.Sub(k.began)
	stay := min(waited, k.Now.Sub(w.came))
	isTyping := isHere && k.hasKeys && k.typed.Equal(k.Now) && stay >= 2*time.Second
	isReading := isHere && k.front == attention.InFront && k.hasDesktop && k.Now.Sub(w.input) < time.Minute
	k.couldSee = k.couldSee || w.showsWindowOf(k.index) && (k.front != attention.Unplaced || isHere) || k.reads > 0 && k.reads < 12
	k.require(!k.person.HasTyped || k.typed.After(k.began), "a report was taken for a key")
	isDue := waited >= unansweredDelay
	if k.event.Kind == agent.Prompted {
		rings, _ := Due(k.event, Signs{Waited: waited, Terminal: agent.Prompting, Told: isDue, AtOnce: k.action.AtOnce, Person: k.person})
		k.isUp = rings || k.isUp && !k.person.HasStayed
	} else {
		isSure := !k.action.Report.IsLong || k.hasDesktop && k.front >= attention.InApp
		k.hasSeen = k.hasSeen || isTyping && isSure || isReading && w.input.Equal(k.Now) && k.reading >= 2
		verdict := k.action.Report.Judge(k.person, Tab{IsUp: k.isUp}, k.Now)
		k.isUp, k.isHeld = verdict == Showing, k.isHeld && k.action.Holds(k.person, verdict)
		k.isOpen, isDue = verdict != Over || k.isHeld, k.action.Report != Report{} && !k.Now.Before(k.action.Report.Due)
		if verdict == Over && isDue {
			k.require(k.couldSee, "an end was dropped unseen")
			k.require(!k.action.Report.IsLong || k.front == attention.InFront || k.typed.After(k.began), "a long turn's end was dropped on a guess")
			k.count["seen"]++
			k.action.Report = Report{}
			isDue = false
		}
		k.require(!k.hasSeen || !k.isUp && (!k.isOpen || k.action.Await != nil), "something stays for an end that they have seen")
		k.require(!k.isHeld || !isTyping, "a turn is held while they type there")
		k.require(!k.isHeld || k.action.Await != nil || k.isUp || k.action.Report.Due.Sub(k.Now) <= k.LongTurn && k.person.State == attention.Away, "a turn is held for nothing")
	}
	k.require(!k.isUp || wasUp || !isTyping && !isReading, "it rang while they were there")
	if k.reading++; !isReading {
		k.reading = 0
	}
	k.require(!k.isUp || !isTyping && k.reading <= 2, "a tab stays before their terminal")
	isBehind := k.front != attention.Unplaced && !w.showsWindowOf(k.index)
	isLongGone := (k.hasDesktop || k.hasKeys) && k.Now.Sub(w.input) >= 2*time.Minute
	k.require(k.isUp || !isDue || !isBehind && !isLongGone, "it does not ring although they are away")
	if k.isUp && !wasUp {
		k.count[fmt.Sprint("rang when ", k.person.State, ", held ", k.isHeld)]++
	} else if wasUp && !k.isUp {
		k.count["stepped aside"]++
	}
}

// react lets the person answer, in Ring or in the terminal.
func (k *worker) react() {
	w := k.world
	inRing, inTerminal := w.at == inBrowser && w.IntN(20) == 0, k.typed.Equal(k.Now) && w.IntN(10) == 0
	for _, o := range k.Rings {
		if inRing && k.Fates[o.ID].Outcome.Status == "" {
			k.answer(o.ID, "yes")
		}
	}
	switch {
	case !k.busyUntil.IsZero():
	case k.event.Kind == agent.Prompted && k.isUp && inRing:
		k.decide(k.action, agent.Deny("no"), "")
		k.work()
	case k.event.Kind == agent.Prompted && inTerminal:
		k.on(agent.ToolEnded)
		k.require(!k.isWaiting(k.action), "a prompt that was answered still waits")
		k.work()
	case k.isHeld && inRing && (k.isUp || k.action.Await != nil):
		k.WasHeld = true
		k.hear(k.send(k.event))
		k.WasHeld = false
		k.count["replies"]++
		k.work()
	case k.event.Kind != agent.Prompted && inTerminal:
		k.hear(k.on(agent.TurnStarted))
		k.require(!k.isWaiting(k.action), "an end still waits after the next prompt")
		k.work()
	}
}

// Five agents work for a day, each in a terminal with its own mix of signals, while the person moves about.
func TestWholeDaysOfAttention(t *testing.T) {
	count := map[string]int{}
	for seed := range uint64(40) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { liveADay(t, seed, count) })
	}
	t.Log(count)
	for _, what := range []string{"answers", "replies", "seen", "stepped aside", "rang when away, held true", "rang when away, held false", "rang when unknown, held true"} {
		if count[what] == 0 {
			t.Errorf("no day had %q", what)
		}
	}
}

func liveADay(t *testing.T, seed uint64, count map[string]int) {
	w := &world{Rand: rand.New(rand.NewPCG(seed, 0)), now: newDay(agent.Default).Now, at: inBrowser, focus: inBrowser}
	var workers []*worker
	for i, client := range []string{agent.Default, agent.Default, "codex", "gemini", "opencode"} {
		w.newTerminal()
		k := &worker{day: newDay(client), terminal: w.terminals[i], t: t, world: w, index: i, count: count, unheard: map[string]bool{}}
		k.Attention = true
		workers = append(workers, k)
	}
	for range 10 * 60 * 60 {
		w.tick()
		for _, k := range workers {
			if k.Now = w.now; k.busyUntil.Equal(w.now) {
				k.stop()
			}
			if k.isOpen {
				k.follow()
			}
			k.react()
		}
	}
	for _, k := range workers {
		k.hear(k.on(agent.TurnEnded))
		for id := range k.unheard {
			k.require(k.Fates[id].Outcome.Status == "", "an answer never came")
		}
	}
}
