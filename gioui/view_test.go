package gioui

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func numbered(n int) []ring.Request {
	requests := make([]ring.Request, n)
	for i := range requests {
		requests[i] = ask(fmt.Sprintf("Task %d.", i), "Done.")
	}
	return requests
}

func TestAllOfTheLargestRingCanBeReached(t *testing.T) {
	for name, scroll := range map[string]func(*screen, *scroller){
		"wheel":     func(s *screen, part *scroller) { s.roll(part.viewport.Min, 100) },
		"Page Down": func(s *screen, _ *scroller) { s.key(key.NamePageDown) },
		"scrollbar": func(s *screen, part *scroller) { s.dragOver(part.thumb.Min, part.thumb.Min.Add(image.Pt(0, 10))) },
	} {
		t.Run(name, func(t *testing.T) {
			s := newScreen(t, largest())
			for _, part := range []*scroller{&s.page().scroller, &s.page().optionScroll} {
				for steps, seen := 0, part.viewport.Dy(); seen < part.height; steps++ {
					s.clock = s.clock.Add(time.Second)
					scroll(s, part)
					s.frame()
					if part.scroll > seen || steps > 200 {
						t.Fatalf("seen to %d of %d, and now at %d", seen, part.height, part.scroll)
					}
					seen = part.scroll + part.viewport.Dy()
					for _, stays := range []targetKind{onAnswer, onDismiss, onField} {
						s.middle(stays, 0)
					}
				}
			}
			s.middle(onOption, ring.MaxOptions-1)
		})
	}
}

func TestAChosenOptionScrollsIntoView(t *testing.T) {
	s := newScreen(t, largest())
	s.typeText("1") // where the cursor already is
	s.frame()
	s.middle(onOption, 0)
	s.typeText("9")
	s.frame()
	s.middle(onOption, 8)
}

func TestTheStripKeepsTheActiveTabInView(t *testing.T) {
	s := newScreen(t, numbered(50)...)
	inStrip := func() bool {
		for _, z := range s.mouse.zones {
			if z.kind == onTab && z.tab == s.model.Active() {
				return z.box.In(image.Rectangle{Max: s.size})
			}
		}
		return false
	}
	for i := range 110 {
		if i < 55 {
			s.key(key.NameTab)
		} else {
			s.key(key.NameTab, key.ModShift)
		}
		s.frame()
		equal(t, "the active tab is in view", inStrip(), true)
	}
	s.roll(s.middle(onStrip, 0), 50_000)
	equal(t, "the wheel reaches the last tab", s.shows("Task 49."), true)
}

func TestTabsWithOneTitleShowTheirProjects(t *testing.T) {
	projects := []string{"shop-api", "docs-site", "billing", "mobile", "infra"}
	s := newScreen(t)
	for _, project := range projects {
		r := ask("Done", "Finished.")
		r.Origin.Project = project
		s.arrive(r)
	}
	for _, project := range projects {
		equal(t, project+" is shown", s.shows(project), true)
	}
}

func TestWhatATabSays(t *testing.T) {
	r := ask("Ti\u202etle", "**rm** x", "Al\x1blow")
	r.Permission, r.Descriptions, r.TimeoutMs = true, []string{"this once"}, 61_000
	r.Origin = ring.Origin{Project: strings.Repeat("far\n", 50), Client: "Codex", Host: "build-box"}
	s := newScreen(t, r)
	for _, text := range []string{"Ti<U+202E>tle", "**rm** x", "Al<U+001B>low", "this once", "build-box", "closes in 1:00", "just now"} {
		equal(t, text+" is shown", s.shows(text), true)
	}
	s.Focused = false
	s.frame()
	equal(t, "says that keys go elsewhere", s.shows("Click to type"), true)

	s = newScreen(t, ask("a", "?"))
	s.typeText("draft")
	s.frame()
	s.model.Apply(ring.Change{Kind: ring.Changed, ID: "a", State: ring.State{Cancelled: true}}, s.clock)
	s.frame()
	equal(t, "says that the agent has gone on", s.shows("stopped waiting"), true)
}

func TestNoFrameIsAskedForWhileNothingChanges(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.typeText("the caret does not blink")
	s.frame()
	s.router.WakeupTime()
	s.frame()
	_, wakes := s.router.WakeupTime()
	equal(t, "another frame is wanted", wakes, false)
}

func TestTextContrastMeetsWCAGAA(t *testing.T) {
	luminance := func(c color.NRGBA) float64 {
		linear := func(b byte) float64 {
			v := float64(b) / 255
			if v <= 0.04045 {
				return v / 12.92
			}
			return math.Pow((v+0.055)/1.055, 2.4)
		}
		return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B) + 0.05
	}
	type colors = []color.NRGBA
	for name, p := range map[string]palette{"dark": dark, "light": light} {
		for _, use := range []struct {
			inks, backgrounds colors
			least             float64
		}{
			{colors{p.text, p.muted, p.link, p.accentText, p.remote}, colors{p.chrome, p.surface, p.raised, p.hover, p.chosen, p.selection}, 4.5},
			{colors{p.onAccent, p.onAccentMuted}, colors{p.accent, p.accentHover}, 4.5},
			{colors{p.text}, colors{p.addedWords, p.removedWords}, 4.5},
			{colors{p.text, p.muted, p.added, p.removed}, colors{p.addedFill, p.removedFill, p.surface}, 4.5},
			{colors{p.problem}, colors{p.problemFill}, 4.5},
			{colors{p.remote}, colors{p.remoteFill}, 4.5},
			{colors{p.outline, p.accentLine}, colors{p.chrome, p.surface, p.raised, p.chosen}, 3}, // controls
		} {
			for _, ink := range use.inks {
				for _, background := range use.backgrounds {
					if ratio := luminance(ink) / luminance(background); max(ratio, 1/ratio) < use.least {
						t.Errorf("%s: %x on %x has a contrast of %.2f", name, ink, background, max(ratio, 1/ratio))
					}
				}
			}
		}
	}
}

func TestTheFieldSaysThatTextAloneIsAnAnswer(t *testing.T) {
	r := ask("a", "?", "x")
	r.AllowText = true
	s := newScreen(t, r)
	equal(t, "it invites an answer", s.shows("Or write your own answer"), true)
	s.typeText("1")
	s.frame()
	equal(t, "it invites a note", s.shows("Add a note"), true)
}
