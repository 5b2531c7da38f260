package phone

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
)

func (r *rig) goDown() {
	r.set(func() { r.down = errors.New("down") })
	r.cut <- r.down
	r.wait(0)
}

// comeBack ends an outage, with these notes waiting on the server.
func (r *rig) comeBack(notes ...note) {
	r.set(func() {
		r.down = nil
		for _, n := range notes {
			r.waiting = append(r.waiting, r.seal(n))
		}
	})
}

func allow(ticket string) note {
	return note{Answer: &answer{Ticket: ticket, Ring: "a", Selected: []string{"Allow"}}}
}

func TestAnOutageIsReportedSoonerForARingThatWasNeverPushed(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("pushed", ring.PushNow))
		r.wait(time.Hour)
		r.goDown()
		r.change(opened("new", ring.PushNow))
		r.wait(shortWait - time.Second)
		r.want("unreachable", r.unreachable, "map[]")
		r.wait(2 * time.Second)
		r.want("unreachable", r.unreachable, "map[new:down]")
		r.wait(longWait)
		r.want("unreachable", r.unreachable, "map[new:down pushed:down]")
		r.comeBack()
		r.wait(time.Minute)
		r.want("unreachable", r.unreachable, "map[new: pushed:]")
		r.want("messages", r.sent, "[push push withdraw]")
	})
}

func TestARingThatComesJustAfterAnOutageIsPushedAtOnce(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("old", ""))
		r.goDown()
		r.wait(time.Minute)
		r.comeBack()
		r.wait(time.Second)
		r.change(opened("new", ring.PushNow))
		r.want("messages", r.sent, "[push]")
		r.want("the new ring's trouble", r.unreachable["new"], "")
	})
}

func TestAnAnswerThatWaitsOnTheServerIsReadBeforeItsRingEnds(t *testing.T) {
	for name, c := range map[string]struct{ countdown, ends time.Duration }{
		"given up":  {0, longWait},
		"timed out": {2 * time.Minute, 2 * time.Minute},
	} {
		for _, early := range []time.Duration{6 * time.Second, 10 * time.Second, 40 * time.Second} {
			t.Run(fmt.Sprint(name, early), func(t *testing.T) {
				onRig(t, func(r *rig) {
					a := opened("a", ring.PushNow)
					if c.countdown > 0 {
						a.State.Countdown = ring.Countdown{Left: c.countdown, RunsFrom: time.Now()}
					}
					r.start(a)
					ticket := r.look()
					r.set(func() { r.down = &ntfy.Refusal{Status: 429, RetryAfter: time.Hour} }) // the longest back-off
					r.cut <- r.down
					r.wait(c.ends - early)
					r.comeBack(allow(ticket))
					r.wait(early)
					r.want("outcomes", r.outcomes, "[a: Selected: Allow]")
					r.want("unreachable", r.unreachable, "map[]")
				})
			})
		}
	}
}

func TestAConnectionThatDiedUnnoticedDoesNotLetARingTimeOut(t *testing.T) {
	onRig(t, func(r *rig) {
		a := opened("a", ring.PushNow)
		a.State.Countdown = ring.Countdown{Left: time.Minute, RunsFrom: time.Now()}
		r.start(a)
		r.comeBack(allow(r.look()))
		r.wait(time.Minute - time.Second)
		r.want("outcomes", r.outcomes, "[a: Selected: Allow]")
	})
}

func TestAServerThatDropsEachConnectionIsReportedToo(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("pushed", ring.PushNow))
		r.wait(time.Second)
		r.cut <- errors.New("dropped")
		for start := time.Now(); time.Since(start) <= longWait+time.Minute; r.wait(0) {
			r.cut <- errors.New("dropped")
		}
		r.want("unreachable", r.unreachable, "map[pushed:dropped]")
	})
}

func TestTheEndOfARingReachesThePageAfterAnOutage(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("a", ring.PushNow))
		ticket := r.look()
		r.goDown()
		r.change(closed("a"))
		r.wait(4 * time.Minute)
		r.comeBack()
		r.wait(time.Minute)
		r.want("endings", r.lastList().Ended, []ending{{ticket, "it timed out", false}})
		r.want("exited", r.hasExited(), true)
	})
}

func TestAListThatSeemedToFailMayHaveReachedThePage(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("a", ""))
		r.set(func() { r.limited = errors.New("the reply is lost") })
		r.say(note{})
		r.set(func() { r.limited = nil })
		r.change(closed("a"))
		r.wait(time.Second)
		r.want("endings", len(r.lastList().Ended), 1)
	})
}

func TestALimitDelaysTheReceiptButNotTheAnswer(t *testing.T) {
	onRig(t, func(r *rig) {
		r.start(opened("a", ring.PushNow))
		ticket := r.look()
		r.set(func() { r.limited, r.requests = &ntfy.Refusal{Status: 429}, 0 })
		r.answer(ticket, "Allow")
		r.want("outcomes", len(r.outcomes), 1)
		r.wait(longWait)
		r.want("exited", r.hasExited(), true)
		r.want("few refusals", r.requests <= 12, true)
		r.set(func() { r.limited = nil })
		r.start(opened("b", ""))
		r.look()
		r.want("receipts, from the next run", r.lastList().Receipts, []receipt{{ID: "note2"}})
		r.want("messages", r.sent, "[push list withdraw list]")
	})
}

func TestPushesLeaveTheLastOfTheAllowanceForAnswers(t *testing.T) {
	onRig(t, func(r *rig) {
		r.messagesLeft = reserve + 2
		r.start(opened("a", ring.PushNow))
		r.wait(5 * time.Second)
		ticket := r.look()
		r.wait(5 * time.Second)
		r.change(opened("b", ring.PushNow)) // it is in a list, but in none that a page has asked for
		r.wait(pushGap)
		r.want("messages", r.sent, "[push list list]")
		r.want("unreachable", r.unreachable, map[string]error{"b": ntfy.ErrAllowanceUsed})
		r.answer(ticket, "Allow")
		r.want("receipts", r.lastList().Receipts, []receipt{{ID: "note2"}})

		r.set(func() { r.messagesLeft, r.sent = 250, nil })
		r.change(opened("c", ring.PushNow))
		r.want("messages on the next day", r.sent, "[push]")
	})
}

func TestAnAllowanceThatIsUsedIsToldAtOnceAndNotTriedOften(t *testing.T) {
	onRig(t, func(r *rig) {
		r.limited = ntfy.ErrAllowanceUsed
		r.start(opened("a", ring.PushNow))
		r.wait(time.Second)
		r.want("unreachable", r.unreachable, map[string]error{"a": ntfy.ErrAllowanceUsed})
		r.wait(time.Hour)
		r.want("few requests", r.requests <= 10, true)
	})
}

func TestARingFallsBackOnlyWhileThePageHasNeverBeenHeard(t *testing.T) {
	onRig(t, func(r *rig) {
		r.isNew = true
		test := opened("test", "")
		test.Request.TestsPhone = true
		r.start(opened("a", ring.PushNow), test)
		r.wait(shortWait)
		r.want("messages", r.sent, "[push]")
		r.want("unreachable", r.unreachable, map[string]error{"a": errNeverHeard})
		old := r.seal(note{})
		old.Age = 11 * time.Hour
		r.deliver(old)
		r.wait(30 * ring.Day)
		r.want("unreachable", r.unreachable, "map[a:]")
	})
}

func TestAMacStaysAwakeForTheNewestAwaitedRing(t *testing.T) {
	onRig(t, func(r *rig) {
		left := opened("left", "")
		left.State.Unawaited = true
		r.start(opened("a", ""), left)
		r.want("awake", r.awake, "[1h0m0s]")
		r.wait(20 * time.Minute)
		r.change(opened("b", ""))
		r.change(closed("b"))
		r.want("awake", r.awake, "[40m0s]")
		r.change(closed("a"))
		r.want("awake", r.awake, "[]")
	})
}
