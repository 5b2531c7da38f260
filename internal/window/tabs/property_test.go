package tabs_test

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// TestMain fixes the seed. Pass -rapid.seed=0 to try others.
func TestMain(m *testing.M) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "500"), flag.Set("rapid.steps", "80")); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// A player is a user who looks at the screen and then acts, but takes a moment
// to notice that another tab has come forward. Each letter names the tab that
// it was meant for, so one that lands elsewhere is plain to see.
type player struct {
	*desk
	requests  []ring.Request
	meant     *tabs.Tab // the tab that the user believes is in front
	front     *tabs.Tab
	frontFrom time.Time
}

const reactionTime = 350 * time.Millisecond

func letterOf(id string) string { return strings.TrimPrefix(id, "tab ") }

func (p *player) look() {
	p.Shown(p.now)
	if p.Active() != p.front {
		p.front, p.frontFrom = p.Active(), p.now
	}
	if p.meant == nil || p.now.Sub(p.frontFrom) > reactionTime {
		p.meant = p.front
	}
}

func (p *player) newRing(t *rapid.T) {
	id := fmt.Sprintf("tab %c", '一'+len(p.requests))
	r := rapid.SampledFrom([]ring.Request{ask(id), ask(id, "x", "y"), withNote(ask(id, "x", "y", "z")), permission(id)}).Draw(t, "request")
	p.requests = append(p.requests, r)
	p.arrive(r)
}

// act does something meant for one tab, and checks that it touched no other.
func (p *player) act(do func()) {
	front := p.Active()
	if front == nil {
		return
	}
	before := front.Draft().String()
	do()
	touched := !p.IsOpen(front) || front.Draft().String() != before
	if touched && front != p.meant {
		p.t.Fatalf("input meant for %s reached %s", p.meant.ID, front.ID)
	}
}

func (p *player) actions() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"":     func(*rapid.T) { p.look() },
		"ring": p.newRing,
		"withdraw": func(t *rapid.T) {
			if p.Len() > 0 {
				p.withdraw(rapid.SampledFrom(p.Tabs()).Draw(t, "tab").ID)
			}
		},
		"wait": func(t *rapid.T) {
			for range rapid.SampledFrom([]int{1, 2, 10, 40}).Draw(t, "twentieths of a second") {
				p.wait(50 * time.Millisecond)
				p.look()
			}
		},
		"disk": func(t *rapid.T) {
			p.broken = rapid.SampledFrom([]error{nil, nil, nil, errors.New("full")}).Draw(t, "fault")
		},
		"letter": func(*rapid.T) {
			p.act(func() { p.typeKey(letterOf(p.meant.ID)) })
		},
		"toggle": func(t *rapid.T) {
			p.act(func() { p.typeKey(rapid.SampledFrom([]string{"1", "2", "9", " "}).Draw(t, "key")) })
		},
		"arrow": func(t *rapid.T) {
			if p.Admits(tabs.Input{Act: tabs.Edits}, p.now) {
				p.Move(rapid.SampledFrom([]int{-1, 1}).Draw(t, "step"), p.now)
			}
		},
		"close": func(t *rapid.T) {
			p.act(func() {
				p.tap(rapid.SampledFrom([]tabs.Key{tabs.Enter, tabs.Escape, tabs.CtrlEnter, tabs.Deny}).Draw(t, "key"))
			})
		},
		"click": func(*rapid.T) {
			p.act(func() { p.click(func() { p.Click(len(p.Active().Options), p.now) }) })
		},
		"cycle": func(t *rapid.T) {
			if p.Admits(tabs.Input{Act: tabs.Navigates}, p.now) {
				p.Cycle(rapid.SampledFrom([]int{-1, 1}).Draw(t, "step"), p.now)
				p.meant = p.Active()
			}
		},
	}
}

func TestEveryRingGetsOneOutcomeAndOnlyItsOwnInput(t *testing.T) {
	statuses := map[ring.Status]int{}
	rapid.Check(t, func(t *rapid.T) {
		p := &player{desk: newDesk(t)}
		t.Repeat(p.actions())
		p.broken = nil
		p.DismissAll(p.now)

		equal(t, "outcomes", len(p.outcomes), len(p.requests)) // and the desk refuses a second one
		for _, r := range p.requests {
			o := p.outcomes[r.Title]
			statuses[o.Status]++
			equal(t, "text from other tabs", strings.Trim(o.Text, letterOf(r.Title)+"129 "), "")
			equal(t, "options are in list order", slices.IsSorted(o.Selected), true)
			if o.Status == ring.Answered {
				equal(t, "why the answer does not fit", r.Check(o.Draft), nil)
			}
		}
	})
	equal(t, "kinds of outcome reached", len(statuses), 3)
}
