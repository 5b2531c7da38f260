//go:build linux && desktop

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"sync"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// TestPhoneInRealTime runs its cases all at once, since they mostly wait. Each sleep is an outage, or a person writing.
func TestPhoneInRealTime(t *testing.T) {
	t.Parallel()
	var cases sync.WaitGroup
	for name, test := range map[string]func(*testing.T){
		"a ring outlasts a blip":                    ringOutlastsABlip,
		"a ring just after an outage is pushed":     ringAfterAnOutageIsPushed,
		"an answer is read before a countdown ends": answerIsReadBeforeTheEnd,
		"a link that is never opened":               unopenedLinkFallsBack,
		"a server that stays down":                  deadServerSparesTheWindow,
		"a ring ends during an outage":              ringEndsDuringAnOutage,
		"writing holds a countdown":                 writingHoldsTheCountdown,
	} {
		cases.Go(func() { t.Run(name, test) })
	}
	cases.Wait()
}

// resultAfter is Text for a call that takes a while by design.
func resultAfter(call *desk.Call, wait time.Duration) string {
	select {
	case <-call.Done():
	case <-time.After(wait):
	}
	return call.Text()
}

func (r *phoneRig) onlyTicket() string {
	r.T.Helper()
	return regexp.MustCompile(`"ticket":"(\w+)"`).FindStringSubmatch(string(r.askForList("look")))[1]
}

func (r *phoneRig) sayAnswer(ticket, text string) {
	r.T.Helper()
	r.say(fmt.Sprintf(`{"id":"answer","answer":{"ticket":%q,"text":%q}}`, ticket, text))
}

func ringOutlastsABlip(t *testing.T) {
	r := pairHeard(t)
	r.machineNet.Cut()
	call := r.Client().Ring(titled("Blip"))
	time.Sleep(15 * time.Second)
	r.machineNet.Mend()
	r.awaitPushes(1)
	time.Sleep(20 * time.Second) // past the time for which a ring waits for a phone that was never heard
	r.sayAnswer(r.onlyTicket(), "here")
	call.Expect("User answered: here")
}

func ringAfterAnOutageIsPushed(t *testing.T) {
	r := pairHeard(t)
	client := r.Client()
	client.Ring(titled("Before"))
	r.awaitPushes(1)
	r.machineNet.Ban()
	time.Sleep(time.Minute)
	r.machineNet.Mend()
	call := client.Ring(titled("After"))
	r.awaitPushes(2)
	mustContain(t, string(r.askForList("look")), "After")
	if call.IsDone() {
		t.Errorf("the ring ended: %s", call.Text())
	}
}

func answerIsReadBeforeTheEnd(t *testing.T) {
	r := pairHeard(t)
	call := r.Client().Ring(titled("Deadline", "timeoutMs", 55_000))
	ticket := r.onlyTicket()
	requests := r.machineNet.Requests.Load()
	r.machineNet.Ban()
	r.Await("the refusal", func() bool { return r.machineNet.Requests.Load() > requests })
	time.Sleep(3 * time.Second)
	r.machineNet.Mend()
	r.sayAnswer(ticket, "in time")
	mustContain(t, resultAfter(call, time.Minute), "User answered: in time")
}

func unopenedLinkFallsBack(t *testing.T) {
	r, _ := pairWithoutBrowser(desk.Headless(t))
	mustContain(t, resultAfter(r.Client().Ring(titled("Nobody")), time.Minute), "no answer will come", "has not been heard from since it was paired", "ring-mcp phone link")
	if pushes := r.messages(pairing.Push); len(pushes) == 0 {
		t.Error("it was not pushed")
	}
}

func deadServerSparesTheWindow(t *testing.T) {
	r := pairHeard(t)
	desk.Must(t, os.WriteFile(filepath.Dir(r.KeyFile())+"/config.toml", []byte(`phone_delay = 0`), 0o600))
	r.server.Kill()
	mustContain(t, resultAfter(r.Client().Ring(titled("Alone")), time.Minute), "no answer will come", "cannot be sent to the paired phone", "the ntfy server cannot be reached")

	r.StartDisplay("-screen", "0", "1366x768x24")
	r.StartWindowManager()
	call := r.Client().Ring(titled("On the desktop"))
	r.AwaitReady(1)
	r.Answer("here")
	call.Expect("User answered: here")
	r.awaitNothingRunning()
}

func ringEndsDuringAnOutage(t *testing.T) {
	r := newPhoneRig(desk.Headless(t)).withBrowser()
	r.pair()
	client := r.Client()
	calls := []*desk.Call{client.Ring(titled("Untouched")), client.Ring(titled("Drafted")), client.Ring(titled("Answered"))}
	r.visit(3, "Drafted")
	r.phone.Write("half a thought")
	r.phone.Open("Answered")
	r.phone.Write("too late")
	r.machineNet.Cut()
	r.phone.Tap("Answer")
	for _, call := range calls {
		call.Cancel()
	}
	listed(r.Desk, 0)
	outage := time.After(35 * time.Second)
	r.phone.Tap("Try again")
	r.phone.Tap("List")
	r.phone.See("No reply", "half a thought", "Not confirmed", "too late")
	r.mustNotShow("Untouched")
	r.phone.Shoot("list-silent")
	r.phone.Tap("Look again")
	r.phone.Settle()
	r.mustNotShow("Untouched")
	r.phone.Open("Drafted")
	r.phone.Shoot("unheard")
	<-outage
	r.machineNet.Mend()
	r.phone.See("The agent withdrew it. The ring ended without what you entered", "half a thought")
	r.phone.Open("Answered")
	r.phone.See("The agent withdrew it. The ring ended without what you entered", "too late")
}

func writingHoldsTheCountdown(t *testing.T) {
	r := newPhoneRig(desk.Headless(t)).withBrowser()
	r.pair()
	r.phone.Tap("Show the rings")
	const countdown = 35 * time.Second
	call := r.Client().Ring(titled("Quick", "timeoutMs", countdown.Milliseconds()))
	for start, n := time.Now(), 0; time.Since(start) < countdown+5*time.Second; n++ {
		r.phone.Write(fmt.Sprint("word ", n))
		time.Sleep(2 * time.Second)
	}
	r.phone.Write("done")
	r.phone.Tap("Answer")
	call.Expect("User answered: done")
}
