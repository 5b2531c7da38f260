//go:build linux && desktop

package e2e

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

var phoneSeeds = flag.Int("phone-seeds", 2, "how many days of a hurried owner TestPhoneModel lives through")

// An ownersDay is one seed's run of the real page and machine, and what the owner knows of it.
type ownersDay struct {
	*phoneRig
	random *rand.Rand
	rings  []*dayRing
	tabs   int
	words  int
	// touched is the ring that the owner last turned to.
	touched    *dayRing
	hasCrashed bool
}

// A dayRing is a ring as its agent and the owner have seen it.
type dayRing struct {
	title    string
	isPrompt bool
	// text is what the owner last wrote in it.
	text string
	// meant is what the owner's tap was to send, once one has been taken.
	meant *ring.Outcome
	// isEndedElsewhere means that the computer's dismissal came first.
	isEndedElsewhere bool
}

// TestPhoneModel checks that each answer reaches its agent once or is shown as not sent,
// that no text is lost, and that nothing is answered but by a tap on its own screen.
func TestPhoneModel(t *testing.T) {
	t.Parallel()
	for seed := range *phoneSeeds {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			d := &ownersDay{phoneRig: pairPhone(t, desk.Headless, "--allow-prompts"), random: rand.New(rand.NewPCG(uint64(seed), 0)), tabs: 1}
			d.phone.Tap("Show the rings")
			d.live(24)
			d.check()
		})
	}
}

func (d *ownersDay) live(steps int) {
	acts := []struct {
		weight int
		do     func()
	}{
		{4, d.ask}, {3, d.endElsewhere}, {5, d.write}, {7, d.answer}, {2, d.reload}, {2, d.changeTab},
		{2, d.cut("the phone", d.phoneNet)}, {2, d.cut("the machine", d.machineNet)}, {4, d.mend}, {1, d.crash}, {3, d.answerInAnOutage},
	}
	var dice []func()
	for _, act := range acts {
		dice = append(dice, slices.Repeat([]func(){act.do}, act.weight)...)
	}
	d.ask()
	d.ask()
	d.phone.Open(d.rings[0].title)
	for range steps {
		dice[d.random.IntN(len(dice))]()
	}
}

func (d *ownersDay) ask() {
	r := &dayRing{title: fmt.Sprint("ring-", len(d.rings)), isPrompt: d.random.IntN(2) == 0}
	request := ring.Request{Question: ring.Question{Title: r.title, Message: "Which?", Options: []string{"This"}, AllowText: true}}
	if r.isPrompt {
		request = commandPrompt(r.title)
	}
	d.T.Log("an agent asks", r.title)
	d.rings = append(d.rings, r)
	d.post(r.title, request)
	d.Await("the daemon to have it", func() bool { return strings.Contains(d.Run("ring-mcp", "list", "--json"), `"`+r.title+`"`) })
}

func (d *ownersDay) endElsewhere() {
	r := d.rings[d.random.IntN(len(d.rings))]
	if d.random.IntN(3) > 0 {
		r = cmp.Or(d.touched, r)
	}
	if d.Command("ring-mcp", "answer", r.title, "--dismiss").Run() == nil {
		d.T.Log("the computer dismisses", r.title)
		r.isEndedElsewhere = true
	}
}

func (d *ownersDay) reload() {
	d.T.Log("reload")
	d.phone.Do("reload")
}

func (d *ownersDay) changeTab() {
	tab := d.random.IntN(min(d.tabs+1, 3))
	d.T.Log("tab", tab)
	d.tabs = max(d.tabs, tab+1)
	d.phone.TurnTo(tab)
}

func (d *ownersDay) cut(end string, path *desk.Path) func() {
	return func() {
		d.T.Log(end, "goes offline")
		path.Cut()
	}
}

func (d *ownersDay) mend() {
	d.T.Log("both are online")
	d.phoneNet.Mend()
	d.machineNet.Mend()
}

func (d *ownersDay) crash() {
	if pids := d.PhoneProcesses(); len(pids) > 0 && !d.hasCrashed { // the daemon gives up on a program that keeps crashing
		d.T.Log("the phone's program is killed")
		d.hasCrashed = true
		_ = syscall.Kill(pids[0], syscall.SIGKILL)
	}
}

// inView returns the ring whose controls are on the screen, if any.
func (d *ownersDay) inView() *dayRing {
	title := d.phone.Call(`() => document.querySelector("article .form") ? document.querySelector("h2").innerText : ""`)
	if i := slices.IndexFunc(d.rings, func(r *dayRing) bool { return r.title == title }); i >= 0 {
		d.touched = d.rings[i]
		return d.touched
	}
	return nil
}

// find tries for a moment to get to a ring that can be answered, often with double taps.
func (d *ownersDay) find() *dayRing {
	choice, isDouble := d.random.IntN(100), d.random.IntN(2) == 0
	for range 4 {
		if r := d.inView(); r != nil {
			return r
		}
		d.phone.Settle()
		d.tap(d.phone.Call(`(choice) => {
			const rows = [...document.querySelectorAll(".row")].filter((row) => !row.querySelector(".chip:not([data-state=draft])"));
			if (document.querySelector(".back")) return document.body.innerText.includes("Next ring") && choice % 2 ? "Next ring" : "List";
			return rows[choice % rows.length]?.querySelector("strong").innerText ?? document.querySelector(".list .buttons button").innerText;
		}`, choice), isDouble)
	}
	return d.inView()
}

func (d *ownersDay) tap(name string, isDouble bool) (wasTaken bool) {
	if isDouble {
		return d.phone.TryDoubleTap(name)
	}
	_, wasTaken = d.phone.TryTap(name)
	return wasTaken
}

func (d *ownersDay) write() {
	r := d.find()
	if r == nil {
		return
	}
	d.words++
	added := fmt.Sprintf("word-%d.", d.words)
	before := d.phone.Call(`(added) => {
		const field = document.querySelector("textarea");
		if (!field) return "gone";
		const before = field.value;
		field.focus();
		field.setSelectionRange(before.length, before.length);
		document.execCommand("insertText", false, added);
		return before;
	}`, added)
	if before == "gone" {
		return
	}
	d.T.Log("the owner writes", added, "in", r.title)
	if before != r.text {
		d.T.Fatalf("%s held %q, want %q", r.title, before, r.text)
	}
	r.text += added
}

func (d *ownersDay) answer() {
	choice, isDouble := d.random.IntN(60), d.random.IntN(3) > 0
	r := d.find()
	if r == nil {
		return
	}
	if r.meant != nil {
		d.T.Fatalf("%s can be answered a second time", r.title)
	}
	choices := []string{"Answer", "Answer", "Dismiss"}
	if r.isPrompt {
		choices = []string{ring.Allow, ring.Deny, alwaysAllow, "Dismiss"}
	}
	name := choices[choice%len(choices)]
	if name == "Answer" && r.text == "" {
		name = "None of these"
	}
	d.phone.Settle()
	if !d.tap(name, isDouble) {
		return
	}
	d.T.Log("the owner taps", name, "in", r.title, "twice:", isDouble)
	if name == alwaysAllow || name == ring.Allow && r.text != "" {
		d.phone.Settle()
		again := map[string]string{alwaysAllow: alwaysAllow, ring.Allow: "Tap again: Allow"}[name]
		if choice < 20 || !d.tap(again, isDouble) {
			d.reload() // the owner thinks better of it, and no button stays armed
			return
		}
	}
	r.meant = &ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Text: r.text}}
	if name == "Dismiss" {
		r.meant = &ring.Outcome{Status: ring.Dismissed}
	} else if r.isPrompt {
		r.meant.Selected = []string{name}
	}
	d.phone.Until("the controls to go", `() => !document.querySelector("article .form")`)
}

// answerInAnOutage is the hardest case, and too rare if left to chance.
func (d *ownersDay) answerInAnOutage() {
	d.mend()
	d.write()
	d.cut("one end", []*desk.Path{d.phoneNet, d.machineNet}[d.random.IntN(2)])()
	d.answer()
	[]func(){d.endElsewhere, d.endElsewhere, d.reload, d.changeTab, d.crash}[d.random.IntN(5)]()
	d.mend()
}

// check brings the day to an end. A last ring keeps the machine listening until all has been settled.
func (d *ownersDay) check() {
	d.mend()
	d.post("last", ring.Request{Question: ring.Question{Title: "last", Message: "The last"}})
	d.phone.TurnTo(d.tabs)
	d.phone.Until("every answer's verdict", `() => Object.values(localStorage).some((item) => item.includes('"title":"last"')) &&
		!Object.values(localStorage).some((item) => item.includes('"sent":{'))`)
	d.phone.Open("last")
	d.phone.Tap("List")
	var rows map[string]string
	desk.Must(d.T, json.Unmarshal([]byte(d.phone.Call(`() => JSON.stringify(Object.fromEntries(
		[...document.querySelectorAll(".row")].map((row) => [row.querySelector("strong").innerText, row.innerText])))`)), &rows))
	endings := map[string]int{}
	var history []struct{ ID, Status string }
	desk.Must(d.T, json.Unmarshal([]byte(d.Run("ring-mcp", "history", "--json", "-n", "1000")), &history))
	for _, entry := range history {
		if entry.Status != string(ring.Late) {
			endings[entry.ID]++
		}
	}
	for _, r := range d.rings {
		d.checkRing(r, rows[r.title], endings[r.title])
	}
}

func (d *ownersDay) checkRing(r *dayRing, row string, endings int) {
	var got ring.Outcome
	data, _ := os.ReadFile(d.Spool + "/responses/" + r.title + ".json")
	_ = json.Unmarshal(data, &got) // an open ring has none
	var want ring.Outcome
	switch {
	case r.isEndedElsewhere:
		want.Status = ring.Dismissed
	case got.Status == ring.NotShown && strings.Contains(got.Reason, "cannot be reached"): // a long outage
		want.Status = ring.NotShown
	case r.meant != nil:
		want = *r.meant
	}
	if got.Status != want.Status || !got.Equal(want.Draft) || endings > 1 {
		d.T.Errorf("%s: its agent got %q %+v, %d times; want %q %+v", r.title, got.Status, got.Draft, endings, want.Status, want.Draft)
	}
	d.T.Logf("%s: the agent got %q, and the page says %q", r.title, got.Status, row)
	if got.Status == ring.Answered {
		if strings.Contains(row, "Not sent") {
			d.T.Errorf("%s has arrived, and its row says %q", r.title, row)
		}
		return
	}
	if r.meant != nil && r.meant.Status == ring.Answered && !strings.Contains(row, "Not sent") && !strings.Contains(row, "May have arrived") {
		d.T.Errorf("%s has not arrived, and its row says %q", r.title, row)
	}
	if !strings.Contains(row, r.text) {
		d.T.Errorf("%s has lost %q: its row says %q", r.title, r.text, row)
	}
}
