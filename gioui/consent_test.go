package gioui

import (
	"flag"
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

var consentSeeds = flag.Int("consent.seeds", 12, "how many people the property test of consent plays on each system")

// A person does anything at any moment, and keeps their own account of what the window may take from them.
type person struct {
	*screen
	random *rand.Rand
	rings  int

	hasKeyboard, hasTurned bool
	front                  *tabs.Tab
	frontFrom              time.Time
	allowed                map[string]int // by what
}

func pickOne[T any](p *person, from ...T) T { return from[p.random.IntN(len(from))] }

// do checks all that follows from one input. mayAllow says whether it is a chord or a button that allows.
func (p *person) do(what string, isKey bool, mayAllow func(*tabs.Tab) bool, input func()) {
	front, before, ended := p.model.Active(), ring.Draft{}, len(p.outcomes)
	if front != nil {
		before = front.Draft()
	}
	couldAllow := front != nil && mayAllow != nil && mayAllow(front)
	input()
	p.frame()
	if front == nil {
		return
	}
	if isKey && !p.hasTurned && (len(p.outcomes) != ended || !front.Draft().Equal(before) || p.model.Active() != front) {
		p.tb.Fatalf("%s acted, although the person had not turned to the window", what)
	}
	outcome, hasEnded := p.outcomes[front.ID]
	inView := p.clock.Sub(p.frontFrom)
	if hasEnded && front.Decides() && inView < tabs.GuardTime {
		p.tb.Fatalf("%s ended a prompt that had been in view for %v", what, inView)
	}
	if strings.Contains(outcome, "Selected: Allow") {
		if !couldAllow {
			p.tb.Fatalf("%s allowed: %s", what, outcome)
		}
		p.allowed[fmt.Sprint(isKey, strings.Contains(outcome, "always"))]++
	}
}

func (p *person) press() {
	closing := closingChords()
	others := []chord{{key.NameTab, 0}, {key.NameDownArrow, 0}, {key.NameDeleteBackward, 0}, {key.NameEnter, 0}, {key.NameReturn, key.ModShift}}
	k := tabs.Key(1 + p.random.IntN(len(closing)+len(others)))
	c, closes := closing[k]
	if !closes {
		c = others[int(k)-1-len(closing)]
	}
	mayAllow := func(t *tabs.Tab) bool {
		return k == tabs.Approve || k == tabs.CtrlEnter && t.Draft().IsEmpty() && !t.Markdown || k == tabs.Grant && p.shows(pressAgain)
	}
	p.do(fmt.Sprint("the key ", c), true, mayAllow, func() { p.keyDown(c, "") })
	for range pickOne(p, 0, 0, 0, 20) {
		p.pass(pickOne(p, 30*time.Millisecond, 600*time.Millisecond))
		ended := len(p.outcomes)
		p.do(fmt.Sprint("a repeat of ", c), true, nil, func() { p.keyDown(c, "") })
		equal(p.tb, "rings ended after a repeat", len(p.outcomes), ended)
	}
	p.keyUp(c)
	if k == tabs.Grant && p.random.IntN(2) == 0 {
		p.pass(pickOne(p, 100*time.Millisecond, time.Second))
		p.do("a second press", true, mayAllow, func() { p.key(c.name, c.modifiers) })
	}
}

func (p *person) click() {
	zones := slices.DeleteFunc(slices.Clone(p.mouse.zones), func(z zone) bool {
		return !slices.Contains([]targetKind{onChoice, onOption, onField, onAnswer, onTab, onText}, z.kind)
	})
	if len(zones) == 0 {
		return
	}
	box := pickOne(p, zones...).box
	at := box.Min.Add(box.Size().Div(2))
	if p.random.IntN(2) == 0 {
		p.router.Queue(p.pointer(pointer.Move, image.Pt(2, 60), 0))
	}
	for range pickOne(p, 1, 2) {
		hit := p.mouse.targetAt(at)
		mayAllow := func(t *tabs.Tab) bool { return hit.kind == onChoice && hit.tab == t && t.Allows(t.Options[hit.index]) }
		p.do("a click", false, mayAllow, func() { p.dragOver(at, at) })
		p.takeKeyboard(true)
		p.pass(pickOne(p, 100*time.Millisecond, 600*time.Millisecond))
	}
}

func (p *person) takeKeyboard(onPurpose bool) {
	p.hasTurned = p.hasTurned || onPurpose
	if !p.hasKeyboard {
		p.hasKeyboard = true
		p.setFocus(true)
	}
}

func (p *person) pass(d time.Duration) {
	p.look()
	p.wait(d)
}

func (p *person) look() {
	if p.frame(); p.model.Active() != p.front {
		p.front, p.frontFrom = p.model.Active(), p.clock
	}
}

func (p *person) step() {
	switch n := p.random.IntN(20); {
	case n < 3 && p.model.Len() < 4 || p.model.Len() == 0:
		r := kindOfTab(pickOne(p, "reply", "single tool", "field permission", "field permission", "strict permission"))
		p.rings++
		r.Title, r.Markdown = fmt.Sprint("ring ", p.rings), r.Permission && p.random.IntN(4) == 0
		p.arrive(r)
	case n < 4:
		p.model.Apply(ring.Change{Kind: ring.Closed, ID: pickOne(p, p.model.Tabs()...).ID}, p.clock)
	case n < 5:
		p.hasKeyboard, p.hasTurned = false, false
		p.setFocus(false)
		p.takeKeyboard(false)
	case n < 7:
		p.model.Turn(p.clock)
		p.takeKeyboard(true)
	case n < 10:
		p.click()
	case n < 13:
		for _, letter := range pickOne(p, "1", "2", "3", " ", "y", "a", "git status", "да") {
			p.do("typing", true, nil, func() { p.typeText(string(letter)) })
		}
	default:
		p.press()
	}
	p.pass(pickOne(p, 0, 50*time.Millisecond, 350*time.Millisecond, 500*time.Millisecond, 2*time.Second))
}

func TestOnlyADeliberateActAnswersOrAllows(t *testing.T) {
	onEverySystem(t, func(t *testing.T, open func(...ring.Request) *screen) {
		allowed := map[string]int{}
		for seed := range uint64(*consentSeeds) {
			p := &person{screen: open(), random: rand.New(rand.NewPCG(22, seed)), allowed: allowed, hasKeyboard: true, hasTurned: true}
			for range 250 {
				p.step()
			}
		}
		equal(t, "ways of allowing that were reached: once and lasting, by key and by click", len(allowed), 4)
	})
}
