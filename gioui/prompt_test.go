package gioui

import (
	"errors"
	"image"
	"slices"
	"strings"
	"testing"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

func promptWith(options ...string) ring.Request {
	r := permissionFor("make clean")
	r.Title, r.Options = "a", options
	return r
}

func TestWhatDecidesAPrompt(t *testing.T) {
	const nothing = ""
	plan := promptWith(ring.Allow, ring.Deny, "All edits")
	plan.Markdown = true
	strict := promptWith(ring.Allow, ring.Deny)
	strict.AllowText = false
	notice := promptWith(ring.OK)
	notice.SelectionMode = ""
	for _, c := range []struct {
		request ring.Request
		scripts map[string]string
	}{
		{promptWith(ring.Allow, ring.Deny, "Always", "Everywhere"), map[string]string{
			"⌤":         "Selected: Allow",
			"Ⓓ":         "Selected: Deny",
			"⏎…⏎":       nothing,
			"↓⏎↓ ⏎":     nothing,
			"1⏎":        "Selected: Deny | Note: 1",
			"y⏎":        "Selected: Deny | Note: y",
			"no⌤…⌤":     nothing,
			"no⌤⏎":      "Selected: Deny | Note: no",
			"quickly⌤Ⓐ": "Selected: Allow | Note: quickly",
			"x⌫⌤":       "Selected: Allow",
			"Ⓖ":         nothing,
			"ⒼⒼ":        nothing,
			"Ⓖ…Ⓖ":       "Selected: Always",
			"Ⓖ…⌤":       "Selected: Allow",
			"Ⓖ…x⌫Ⓖ":     nothing,
			"Ⓖ………………Ⓖ":  nothing,
			"Ⓖ…↓Ⓖ":      nothing,
			"↓↓↓Ⓖ…Ⓖ":    "Selected: Everywhere",
			"↓↑so Ⓖ…Ⓖ":  "Selected: Always | Note: so ",
		}},
		{plan, map[string]string{"⌤…⌤": nothing, "Ⓐ": "Selected: Allow", "Ⓖ…Ⓖ": "Selected: All edits", "shorter⏎": "Selected: Deny | Note: shorter"}},
		{strict, map[string]string{"1⏎": nothing, "no⏎…Ⓓ": "Selected: Deny", "⌤": "Selected: Allow", "Ⓖ…Ⓖ": nothing}},
		{promptWith("Later", "Yes"), map[string]string{"Ⓓ": nothing, "no⏎": "no", "⌤": "Selected: Later", "Ⓖ…Ⓖ": "Selected: Yes"}},
		{promptWith(ring.ToTerminal, ring.Deny), map[string]string{"⌤…Ⓐ…Ⓖ…Ⓖ": nothing, "Ⓓ": "Selected: Deny"}},
		{notice, map[string]string{"⏎…⌤…1⏎…y⏎…Ⓐ…Ⓓ": nothing}},
	} {
		onEverySystem(t, func(t *testing.T, open func(...ring.Request) *screen) {
			s := open()
			for script, want := range c.scripts {
				s.open(c.request, ring.Draft{Selected: []string{ring.Allow}}) // as another surface may have left it
				s.play(script)
				if got := s.sent(); got != want {
					t.Errorf("%q: %q sent %q, want %q", c.request.Options, script, got, want)
				}
			}
		})
	}
}

func TestAKeyThatDoesNotDecideNamesThoseThatDo(t *testing.T) {
	s := newScreen(t, promptWith(ring.Allow, ring.Deny))
	s.play("⏎")
	equal(t, "the reminder", s.shows("Allow: "+keyName(tabs.CtrlEnter)+". Deny: "+keyName(tabs.Deny)), true)
	s.play("be quick⌤")
	equal(t, "the reminder with a note", s.shows("Allow with this note: "+keyName(tabs.Approve)), true)
}

func TestAPlansButtonsAndWhatADenialAlsoDoes(t *testing.T) {
	r := promptWith(ring.Allow, ring.Deny, "All edits")
	r.Markdown, r.Descriptions, r.Lasts = true, []string{"", "Rejects the others too."}, []string{"", "", "For this session."}
	s := newScreen(t, r)
	for _, text := range []string{"Approve", "Request changes: Rejects the others too.", "All edits", "For this session."} {
		equal(t, "it shows "+text, s.shows(text), true)
	}
}

// approach moves the pointer to a button from beside it.
func (s *screen) approach(kind targetKind, index int) {
	s.router.Queue(s.pointer(pointer.Move, image.Pt(2, 60), 0), s.pointer(pointer.Move, s.middle(kind, index), 0))
}

func TestAClickDecidesOnceItsButtonHasStoodStill(t *testing.T) {
	s := newScreen(t, promptWith(ring.Allow, ring.Deny))
	s.arrive(ask("b", "?")) // the strip of tabs moves the buttons
	s.wait(tabs.GuardTime - time.Millisecond)
	s.approach(onChoice, 0)
	s.clickOn(onChoice, 0)
	s.wait(time.Second)
	equal(t, "what was sent", s.sent(), "")
	s.clickOn(onChoice, 0)
	s.wantAnswer("a", "Selected: Allow")
}

func TestAButtonThatAppearedUnderThePointerTakesASecondClick(t *testing.T) {
	s := newScreen(t, promptWith(ring.Allow, ring.Deny))
	s.router.Queue(s.pointer(pointer.Move, s.middle(onChoice, 0).Add(image.Pt(3, 1)), 0)) // a hand at rest
	s.clickOn(onChoice, 0)
	s.wait(150 * time.Millisecond)
	s.clickOn(onChoice, 0) // the rest of a double click
	s.wait(time.Second)
	equal(t, "what was sent", s.sent(), "")
	equal(t, "it asks", s.shows(pressAgain), true)
	s.clickOn(onChoice, 0)
	s.wantAnswer("a", "Selected: Allow")
}

func TestAFingerLiesNowhere(t *testing.T) {
	s := newScreen(t, promptWith(ring.Allow, ring.Deny))
	at := layout.FPt(s.middle(onChoice, 0))
	s.router.Queue(pointer.Event{Kind: pointer.Press, Source: pointer.Touch, Position: at}, pointer.Event{Kind: pointer.Release, Source: pointer.Touch, Position: at})
	s.wantAnswer("a", "Selected: Allow")
}

func TestAGrantTakesASecondClickAndNothingMovesForIt(t *testing.T) {
	s := newScreen(t, promptWith(ring.Allow, ring.Deny, "Always"))
	s.setFocus(false)
	zones := slices.DeleteFunc(slices.Clone(s.mouse.zones), func(z zone) bool { return z.kind != onChoice })
	s.approach(onChoice, 2)
	s.clickOn(onChoice, 2)
	s.setFocus(true)
	s.typeText("x")
	s.key(key.NameDeleteBackward)
	s.clickOn(onChoice, 2)
	s.wait(time.Second)
	equal(t, "what was sent", s.sent(), "")
	for _, z := range zones {
		equal(t, "a button is where it was", slices.Contains(s.mouse.zones, z), true)
	}
	s.clickOn(onChoice, 2)
	s.wantAnswer("a", "Selected: Always")
}

func TestEveryGrantOfManyCanBeReached(t *testing.T) {
	options := []string{ring.Allow, ring.Deny}
	for len(options) < ring.MaxOptions {
		options = append(options, strings.Repeat("grant ", 30)+string(rune('a'+len(options))))
	}
	s := newScreen(t, promptWith(options...))
	s.play(strings.Repeat("↓", len(options)))
	s.middle(onChoice, len(options)-1)
	s.middle(onChoice, 0)
	s.play("Ⓖ…Ⓖ")
	s.wantAnswer("a", "Selected: "+options[len(options)-1])
}

func TestANoticeOfAPromptLeadsToItsTerminalAndNeverOnEnter(t *testing.T) {
	r := promptWith(ring.OK)
	r.AllowText, r.SelectionMode, r.Origin.Terminal = false, "", new(ring.TerminalIDs)
	s := newScreen(t, r)
	visits := 0
	s.GoToTerminal = func() { visits++ }
	s.play("⏎")
	equal(t, "it offers OK", s.shows("OK"), false)
	equal(t, "visits after Enter", visits, 0)
	s.wait(time.Second)
	s.clickOn(onGo, 0)
	s.key("G", key.ModCtrl)
	s.frame()
	equal(t, "visits", visits, 2)
	equal(t, "what was sent", s.sent(), "")
}

func TestAPromptThatOnlyItsTerminalCanAllowIsHandedOverOnTheWayThere(t *testing.T) {
	s := newScreen(t, promptWith(ring.ToTerminal, ring.Deny))
	s.GoToTerminal = func() { s.model.StartGoTo() }
	s.clickOn(onGo, 0)
	s.frame()
	s.model.EndGoTo(true, nil, s.clock)
	s.wantAnswer("a", "Selected: "+ring.ToTerminal)
}

func TestAButtonThatCameBackUnderThePointerTakesASecondClick(t *testing.T) {
	s := newScreen(t, promptWith(ring.Allow, ring.Deny))
	s.approach(onChoice, 0)
	s.frame()
	s.reappeared()
	s.wait(time.Second)
	s.clickOn(onChoice, 0)
	s.frame()
	equal(t, "it asks", s.sent() == "" && s.shows(pressAgain), true)
}

func TestADoubledCtrlGHandsOverOnePrompt(t *testing.T) {
	second := promptWith(ring.ToTerminal, ring.Deny)
	second.Title = "b"
	s := newScreen(t, promptWith(ring.ToTerminal, ring.Deny), second)
	s.GoToTerminal = func() {
		s.model.StartGoTo()
		s.model.EndGoTo(false, errors.New("no process is named"), s.clock)
	}
	for range 2 {
		s.key("G", key.ModCtrl)
		s.wait(150 * time.Millisecond)
	}
	equal(t, "open tabs", s.model.Len(), 1)
}

func TestAClickSendsNothingAfterAPasteThatFailed(t *testing.T) {
	s := newScreen(t, ask("a", "?"))
	s.typeText("see: ")
	s.askToPaste("")
	s.clickOn(onAnswer, 0)
	s.wait(pastePatience)
	equal(t, "what was sent", s.sent(), "")
}

func TestEveryButtonAndWhatDenyAlsoDoesStayInASmallWindow(t *testing.T) {
	long := strings.Repeat("a long label ", 12)
	r := promptWith(long+"1", ring.Deny, ring.ToTerminal, long+"2", long+"3", long+"4")
	r.Descriptions = []string{"", "Rejects the others too."}
	s := newScreen(t, r)
	s.SetSize(image.Pt(int(leastWidth), int(leastHeight)))
	s.play("↓↓Ⓖ")
	s.middle(onChoice, 0)
	s.middle(onChoice, 1)
	s.middle(onGo, 0)
	equal(t, "the remark is shown", s.shows("Rejects the others too."), true)
}
