package gioui

import (
	"errors"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

func fromTerminal(title string) ring.Request {
	r := ask(title, "Done.")
	r.Origin = ring.Origin{Project: "shop-api", Branch: "fix/limits", Client: "Claude Code", Terminal: &ring.TerminalIDs{}}
	return r
}

// newTrips counts the times that the view sets out for a terminal.
func newTrips(s *screen) *int {
	trips := new(int)
	s.GoToTerminal = func() {
		if s.model.StartGoTo() != nil {
			*trips++
		}
	}
	return trips
}

func TestATabSaysWhoAsked(t *testing.T) {
	for _, prompt := range []string{"", "raise the page size"} {
		r := fromTerminal("a")
		r.Origin.Prompt = prompt
		r.Origin.Branch = "fix/limits" + strings.Repeat("-long", 30)
		s := newScreen(t, r)
		size := s.size
		s.model.NameTerminal(s.model.Active(), "tmux work:2")
		s.frame()
		equal(t, "the size once the terminal is named", s.size, size)
		for _, text := range []string{"shop-api", "fix/limits", "Claude Code", "tmux work:2", "Go to terminal", prompt} {
			equal(t, text+" is shown", s.shows(text), true)
		}
		equal(t, "You asked is shown", s.shows("You asked"), prompt != "")
	}
}

func TestTheKeyAndTheButtonGoOnceAndLeaveTheRingOpen(t *testing.T) {
	s := newScreen(t, fromTerminal("a"))
	trips := newTrips(s)
	s.key("G", key.ModShortcut)
	s.key("G", key.ModShortcut)
	s.typeText("meant for the terminal")
	s.key(key.NameReturn)
	s.frame()
	equal(t, "trips", *trips, 1)
	s.model.EndGoTo(true, nil, s.clock)
	s.wait(time.Second)
	s.clickOn(onGo, 0)
	s.frame()
	equal(t, "trips", *trips, 2)
	s.model.EndGoTo(false, errors.New("it has closed"), s.clock)
	s.wait(time.Second)
	equal(t, "says why", s.shows("cannot go to the terminal: it has closed."), true)
	s.typeText("yes")
	s.key(key.NameReturn)
	s.wantAnswer("ashop-api", "yes")
}

func TestTheWindowIsAwayForTwoMinutesAtMost(t *testing.T) {
	s := newScreen(t, fromTerminal("a"))
	s.model.StartGoTo()
	s.model.EndGoTo(true, nil, s.clock)
	back := s.clock.Add(tabs.AwayTime)
	for s.model.IsAway(s.clock) {
		s.clock = s.model.Tick(s.clock)
	}
	equal(t, "when the model asks to be woken", s.clock, back)

	s.model.StartGoTo()
	s.arrive(ask("b", "?"))
	s.model.EndGoTo(true, nil, s.clock)
	equal(t, "away after a ring came on the way", s.model.IsAway(s.clock), false)
}

func TestTabsOfOneTitleAndRepositoryAreToldApart(t *testing.T) {
	for want, differ := range map[string]func(*ring.Request, string){
		"branch":  func(r *ring.Request, text string) { r.Origin.Branch = text },
		"prompt":  func(r *ring.Request, text string) { r.Origin.Prompt = text },
		"message": func(r *ring.Request, text string) { r.Message = text },
		"tmux":    func(*ring.Request, string) {},
	} {
		s := newScreen(t)
		names := []string{want + " 1", want + " 2", want + " 3"}
		for _, name := range names {
			r := fromTerminal("Finished")
			differ(&r, name)
			s.model.Apply(ring.Change{ID: name, Request: r}, s.clock)
			terminal := "xterm"
			if want == "tmux" {
				terminal = name
			}
			s.model.NameTerminal(s.model.Tab(name), terminal)
		}
		s.frame()
		for _, name := range names {
			equal(t, name+" is shown", s.shows(name), true)
		}
	}
}

func TestAListShowsTheTabsThatDoNotFit(t *testing.T) {
	s := newScreen(t, numbered(2)...)
	_, offered := s.find(onTabList, 0)
	equal(t, "offered for two tabs", offered, false)

	s = newScreen(t, numbered(50)...)
	equal(t, "the button counts them", s.shows("All 50"), true)
	s.clickOn(onTabList, 0)
	s.wait(time.Second)
	s.clickOn(onMenuItem, 3)
	s.wait(time.Second)
	equal(t, "the tab that was clicked", s.model.Active(), s.model.Tabs()[3])

	s.key("T", key.ModShortcut)
	s.key(key.NameEnd)
	s.key(key.NameReturn)
	s.key(key.NameReturn)
	s.frame()
	equal(t, "the tab that was picked by keys", s.model.Active(), s.model.Tabs()[49])
	equal(t, "answers", len(s.outcomes), 0)
}
