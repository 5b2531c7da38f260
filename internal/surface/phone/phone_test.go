package phone

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

func (r *rig) answer(ticket string, selected ...string) ntfy.Message {
	return r.say(note{Answer: &answer{Ticket: ticket, Ring: "a", Selected: selected}})
}

// look opens the page, and returns the oldest ring's ticket.
func (r *rig) look() string {
	r.say(note{})
	return r.lastList().Rings[0].Ticket
}

func TestARingAnsweredOnThePhoneCostsFourMessages(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("a", ring.PushNow))
		r.wait(time.Hour)
		r.answer(r.look(), "Allow")
		r.want("outcomes", r.outcomes, "[a: Selected: Allow]")
		r.want("messages", r.sent, "[push list list withdraw]")
		r.want("receipts", r.lastList().Receipts, []receipt{{ID: "note2"}})
		r.want("exited", r.hasExited(), true)
	})
}

func TestARingAnsweredAtTheDeskCostsNone(t *testing.T) {
	onRig(t, func(r *rig) {
		r.inUseUntil = time.Now().Add(time.Hour)
		r.start(opened("a", ""), opened("b", ring.PushIfIdle), opened("c", ring.PushHeld))
		r.wait(59 * time.Minute)
		r.change(closed("a"), closed("b"), closed("c"))
		r.want("messages", r.sent, "[]")
		r.want("exited", r.hasExited(), true)
	})
}

func TestABurstMakesOnePushAndALaterRingAnother(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("a", ring.PushNow), opened("not yet due", ""))
		for i := range 100 {
			r.change(opened(fmt.Sprint(i), ring.PushNow))
			r.wait(100 * time.Millisecond)
		}
		r.wait(time.Hour)
		r.change(ring.Change{Kind: ring.Changed, ID: "not yet due", State: ring.State{Push: ring.PushNow}})
		r.want("messages", r.sent, "[push]")
		r.change(opened("later", ring.PushNow))
		r.want("messages", r.sent, "[push push withdraw]")
		r.look()
		r.want("listed and left out", []int{len(r.lastList().Rings), r.lastList().More}, []int{maxHeads, 103 - maxHeads})
	})
}

func TestARingThatComesJustAfterALookIsPushedToo(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("a", ring.PushNow))
		r.wait(5 * time.Second)
		r.look()
		r.wait(5 * time.Second)
		r.change(opened("b", ring.PushNow))
		r.want("on the open page", len(r.lastList().Rings), 2)
		r.wait(pushGap)
		r.want("messages", r.sent, "[push list list push withdraw]")
	})
}

func TestARestartKeepsTicketsAndPushesNothingAgain(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("a", ring.PushNow), opened("b", ring.PushNow))
		r.look()
		before := r.lastList()
		r.wait(time.Minute)
		delete(r.open, before.Rings[1].ID) // it ends while nothing runs
		r.start()
		r.want("the page is told", r.lastList().Ended, []ending{{before.Rings[1].Ticket, "it has ended", true}})
		r.answer(before.Rings[0].Ticket, ring.Deny)
		r.want("outcomes", len(r.outcomes), 1)
		r.want("messages", r.sent, "[push list list list withdraw]")
	})
}

func TestATicketOutlastsADaemonThatRewritesItsRing(t *testing.T) {
	onRig(t, func(r *rig) {
		a := opened("a", ring.PushNow)
		r.start(a)
		ticket := r.look()
		a.Request.Version = ring.FormatVersion
		r.change(a)
		r.answer(ticket, "Allow")
		r.want("outcomes", r.outcomes, "[a: Selected: Allow]")
	})
}

func TestAnAnswerFitsNoLaterRingEvenIfItIsTheSame(t *testing.T) {
	onRig(t, func(r *rig) {
		same := opened("a", ring.PushNow)
		r.start(same)
		ticket := r.look()
		r.change(closed("a"), same)
		r.answer(ticket, "Allow") // as if the server had held it back
		r.want("outcomes", r.outcomes, "[]")
		r.want("refused", r.lastList().Receipts[0].Refusal != "", true)
	})
}

func TestWhatIsReplayedStaleOrForgedGetsNoReply(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("a", ""))
		ask := r.say(note{})
		refused := r.answer(r.lastList().Rings[0].Ticket, "no such option")
		r.start()
		r.deliver(ask)
		r.deliver(refused)
		r.deliver(ntfy.Message{Age: time.Hour, Data: r.paired.Seal(pairing.ToMachine, encode(note{ID: "old"}))})
		r.deliver(ntfy.Message{Data: r.paired.Seal(pairing.ToPhone, encode(note{ID: "reflected"}))})
		r.deliver(ntfy.Message{})
		r.wait(time.Hour)
		r.want("messages", r.sent, "[list list]")
	})
}

func TestAChangedPageCannotAllowEither(t *testing.T) {
	for name, c := range map[string]struct {
		allowPrompts bool
		change       func(*ring.Request)
	}{
		"not paired for it": {false, func(*ring.Request) {}},
		"too long to send":  {true, func(r *ring.Request) { r.Diff = diff.Files("", strings.Repeat("\n", 200_000)) }},
		"a part is missing": {true, func(r *ring.Request) { r.Attachments = []ring.Attachment{{Name: "run.sh", Size: 9, Copied: 9}} }},
	} {
		t.Run(name, func(t *testing.T) {
			onRig(t, func(r *rig) {
				prompt := opened("a", ring.PushNow)
				prompt.Request.Permission = true
				c.change(&prompt.Request)
				r.paired.AllowPrompts = c.allowPrompts
				r.start(prompt)
				ticket := r.look()
				r.say(note{Want: ticket})
				r.want("options", r.lastList().Rings[0].Body.Options, []option{{Value: ring.Deny, Label: ring.Deny, Effect: ring.Denies}})
				r.answer(ticket, "Allow")
				r.want("outcomes", r.outcomes, "[]")
				r.answer(ticket, ring.Deny)
				r.want("outcomes", r.outcomes, "[a: Selected: Deny]")
			})
		})
	}
}

func TestRingsThatNobodyWaitsForLeaveRoomInTheList(t *testing.T) {
	onRig(t, func(r *rig) {
		var rings []ring.Change
		for i := range maxHeads {
			left := opened(fmt.Sprint(i), "")
			left.State.Unawaited = true
			rings = append(rings, left)
		}
		r.start(append(rings, opened("a", ring.PushNow))...)
		r.answer(r.look(), "Allow")
		r.want("outcomes", r.outcomes, "[a: Selected: Allow]")
	})
}

func TestTheLargestListFitsAnAttachment(t *testing.T) {
	onRig(t, func(r *rig) {
		var rings []ring.Change
		for i := range 2 * maxHeads {
			big := opened(fmt.Sprint(i), "")
			wide := strings.Repeat("\u202e", ring.MaxTitle)
			big.Request.Title = wide
			big.Request.Origin = ring.Origin{Project: wide, Client: wide, Host: wide}
			big.Request.Message = strings.Repeat("\u202e", 190_000)
			rings = append(rings, big)
		}
		r.start(rings...)
		r.say(note{Want: r.look()})
		r.want("the limit", r.lastList().Rings[0].Body.Limit, "")
	})
}

// FuzzReceive gives the machine bytes from a stranger, and the same bytes from a holder of the key.
func FuzzReceive(f *testing.F) {
	f.Add([]byte(`{"id":"1","want":"TICKET"}`))
	f.Add([]byte(`{"id":"1","answer":{"ticket":"TICKET","ring":"a","selected":["Deny"],"text":"no"}}`))
	f.Add([]byte(`{"id":"1","answer":{"ticket":"TICKET","selected":["Allow"]}}`))
	f.Add([]byte(`{"id":"1","answer":{"ticket":"","ring":"a","dismiss":true}}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		r := newRig(t)
		prompt := opened("a", "")
		prompt.Request.Permission = true
		r.open["a"] = prompt
		p := r.newPhone()
		p.connected = true
		p.open(nil, prompt, time.Now())
		p.rings[0].Name = "TICKET"

		p.receive(ntfy.Message{Data: data})
		p.send(t.Context())
		if len(r.outcomes)+len(r.sent) > 0 {
			t.Fatalf("a stranger caused %q and %q", r.outcomes, r.sent)
		}
		p.receive(ntfy.Message{Data: r.paired.Seal(pairing.ToMachine, data)})
		p.send(t.Context())
		if slices.Contains(r.picked, "Allow") {
			t.Fatalf("the phone allowed: %q", r.outcomes)
		}
	})
}
