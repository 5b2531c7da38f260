//go:build linux && desktop

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// A workplace is an agent in a real terminal, and somewhere else for the person to be.
type workplace struct {
	claude
	*desk.Agent
	client      string
	come, leave func()
}

// inXterm has a second window to leave for.
func inXterm(t *testing.T, client string, env ...string) workplace {
	w := newWorkplace(desk.New(t), client, env)
	other, _ := openXterm(w.Desk, "other", "cat")
	window, _ := openXterm(w.Desk, "agent", w.Command...)
	turnTo := func(window string) func() {
		return func() { w.Run("xdotool", "windowactivate", "--sync", window) }
	}
	w.come, w.leave = turnTo(window), turnTo(other)
	w.come()
	w.Key("shift") // input, from which the desktop's idle time counts
	return w
}

// inTmux has a second tmux window, which the person reaches by keys.
func inTmux(t *testing.T, client string, env ...string) workplace {
	w := newWorkplace(desk.New(t), client, env)
	tmux(w.Desk, append([]string{"new-session", "-d", "-s", "work"}, w.Command...)...)
	tmux(w.Desk, "new-window", "-d", "cat")
	window, _ := attachXterm(w.Desk, "agent", "work")
	turnTo := func(index string) func() {
		return func() {
			w.Run("xdotool", "windowactivate", "--sync", window)
			w.Key("ctrl+b", index)
			w.Await("tmux to switch", func() bool { return tmux(w.Desk, "list-clients", "-F", "#{window_index}") == index })
		}
	}
	w.come, w.leave = turnTo("0"), turnTo("1")
	w.come()
	return w
}

func newWorkplace(d *desk.Desk, client string, env []string) workplace {
	c := newClaude(d)
	d.Setenv(env...)
	return workplace{claude: c, Agent: d.NewAgent(client), client: client}
}

func inEachTerminal(t *testing.T, test func(*testing.T, func(client string, env ...string) workplace)) {
	t.Parallel()
	for name, open := range map[string]func(*testing.T, string, ...string) workplace{"xterm": inXterm, "tmux": inTmux} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, func(client string, env ...string) workplace { return open(t, client, env...) })
		})
	}
}

func (w workplace) isWatched() bool { return len(w.Hooks(w.client)) > 0 }

// keepOn repeats what the person does, since a hook may still be starting.
func (w workplace) keepOn(act func(), what string, holds func() bool) {
	w.T.Helper()
	w.Await(what, func() bool {
		act()
		time.Sleep(150 * time.Millisecond) // the pace of a hand
		return holds()
	})
}

func (w workplace) typeUntilUnwatched() {
	w.T.Helper()
	w.keepOn(func() { w.Key("x") }, "the hook to go", func() bool { return !w.isWatched() })
}

func (w workplace) expectReport(takesReply bool) {
	w.T.Helper()
	if r := shownRequests(w.Desk, 1)[0]; !r.EndsTurn || takesReply == slices.Contains(r.Options, ring.OK) {
		w.T.Fatalf("got %+v", r)
	}
}

const claudeCode = "claude-code"

func TestATurnThatEndsWhileTheyTypeIsNotHeldAndLeavesNothing(t *testing.T) {
	inEachTerminal(t, func(_ *testing.T, open func(string, ...string) workplace) {
		w := open(claudeCode)
		w.Send("prompt", "stop")
		w.Await("a copy to watch", w.isWatched)
		w.typeUntilUnwatched()
		w.expectNoRing()
	})
}

func TestATurnThatTheyLeaveUnseenRingsAsANoticeUntilTheyHaveReadIt(t *testing.T) {
	t.Parallel()
	w := inXterm(t, claudeCode)
	w.Send("prompt", "stop")
	w.leave() // by no input, and with a report of the focus
	w.expectReport(false)
	w.come()
	w.AwaitTabs(0)
	w.leave()
	w.expectReport(false)
	w.come()
	step := 0
	w.keepOn(func() { step++; w.Run("xdotool", "mousemove", fmt.Sprint(step%50), "700") }, "the hook to go", func() bool { return !w.isWatched() })
	w.AwaitNoDaemon()
}

func TestAShortTurnOutOfSightRingsAndTakesAReply(t *testing.T) {
	inEachTerminal(t, func(t *testing.T, open func(string, ...string) workplace) {
		const longTurn = 4 * time.Second
		w := open(claudeCode, fmt.Sprint("RING_LONG_TURN_MS=", longTurn.Milliseconds()))
		w.leave()
		asked := time.Now()
		w.Send("prompt")
		stop := w.Start("stop")
		w.expectReport(true)
		if after := shownRequests(w.Desk, 1)[0].Created.Sub(asked); after < longTurn {
			t.Errorf("it rang %v after the prompt", after)
		}
		w.Answer("the second")
		mustContain(t, stop.Reply(), "the second")
	})
}

func TestAHeldTurnIsLetGoWhenTheyTypeThere(t *testing.T) {
	for _, client := range []string{claudeCode, "gemini"} {
		t.Run(client, func(t *testing.T) {
			inEachTerminal(t, func(t *testing.T, open func(string, ...string) workplace) {
				w := open(client)
				w.Send("prompt")
				w.leave()
				stop := w.Start("stop")
				w.expectReport(true)
				w.come()
				w.typeUntilUnwatched()
				if reply := stop.Reply(); reply != "" {
					t.Errorf("got %s", reply)
				}
				w.AwaitNoDaemon()
			})
		})
	}
}

func TestThePointerCrossingATerminalIsNoKey(t *testing.T) {
	t.Parallel()
	w := inXterm(t, claudeCode)
	w.Send("prompt")
	w.leave()
	w.Run("xdotool", "getactivewindow", "windowmove", "1200", "700")
	stop := w.Start("stop")
	w.expectReport(true)
	step := 0
	w.keepOn(func() { step++; w.Run("xdotool", "mousemove", "80", fmt.Sprint(120+step%20*20)) },
		"reports of the pointer", func() bool { return strings.Count(w.Input(), "\x1b[M") > 15 })
	w.Answer("still here")
	mustContain(t, stop.Reply(), "still here")
}

func TestAPromptRingsOnlyWhileTheyAreNotAtItsTerminal(t *testing.T) {
	inEachTerminal(t, func(t *testing.T, open func(string, ...string) workplace) {
		w := open(claudeCode)
		prompt := w.Start("bash")
		w.Await("the hook to wait", func() bool { return w.waiting() == 1 })
		w.Send("notification")
		// Another session's ring shows that there has been time for this one's.
		ask := w.StartAsk("", "--title", "Other", "--message", "Well")
		if r := shownRequests(w.Desk, 1)[0]; r.Title != "Other" {
			t.Fatalf("got %+v", r)
		}
		ask.Stop()
		w.AwaitNoDaemon()
		w.leave()
		w.AwaitTabs(1)
		w.come()
		w.AwaitNoDaemon()
		w.leave()
		w.allowWithNote("fine")
		mustContain(t, prompt.Reply(), `"allow"`)
	})
}

func TestATabWithADraftDoesNotStepAside(t *testing.T) {
	t.Parallel()
	w := inXterm(t, claudeCode)
	w.Send("prompt")
	w.leave()
	stop := w.Start("stop")
	w.AwaitReady(1)
	w.Type("half")
	w.Await("the draft to be kept", func() bool {
		tab, _ := os.ReadFile(w.Files("tabs")[0])
		return strings.Contains(string(tab), "half")
	})
	w.come()
	for range 20 {
		w.Key("shift")
		time.Sleep(200 * time.Millisecond) // they read for longer than a glance
	}
	w.Answer(" done")
	mustContain(t, stop.Reply(), "half done")
}

func TestABackgroundSubagentsPromptRingsAlthoughTheyAreThere(t *testing.T) {
	t.Parallel()
	w := inXterm(t, claudeCode)
	prompt := w.Start("subagent-bash")
	w.allowWithNote("fine")
	mustContain(t, prompt.Reply(), `"allow"`)
}

func TestWithAttentionOffALongTurnRingsAlthoughTheyAreThere(t *testing.T) {
	t.Parallel()
	w := inXterm(t, claudeCode, "RING_ATTENTION=0")
	w.Send("prompt")
	stop := w.Start("stop")
	w.Answer("go on")
	mustContain(t, stop.Reply(), "go on")
	mustContain(t, w.Run("ring-mcp", "config"), "RING_ATTENTION")
}

// As over SSH: nothing is known but which terminals are read.
func TestWithOnlyTerminalsKeysElsewhereRingAndKeysTherePutItOff(t *testing.T) {
	t.Parallel()
	w := newWorkplace(desk.Headless(t), claudeCode, []string{"RING_LONG_TURN_MS=0"})
	own := w.StartInTerminal(w.Desk.Command(w.Command[0], w.Command[1:]...), "")
	other := w.StartInTerminal(w.Desk.Command("cat"), "")
	w.StartInTerminal(w.Desk.Command("ring-mcp", "answer", "--watch"), "")
	w.Await("a daemon", func() bool { return len(w.Daemons()) > 0 })
	w.Send("prompt")
	stop := w.Start("stop")
	w.keepOn(func() { other.Type("ls\r") }, "a tab", func() bool { return len(w.Files("tabs")) == 1 })
	w.keepOn(func() { own.Type("x") }, "the tab to step aside", func() bool { return len(w.Files("tabs")) == 0 })
	if reply := stop.Reply(); reply != "" {
		t.Errorf("got %s", reply)
	}
	w.keepOn(func() { other.Type("ls\r") }, "the tab to come back", func() bool { return len(w.Files("tabs")) == 1 })
	w.Send("prompt")
	w.Await("the hook to go", func() bool { return !w.isWatched() })
	w.AwaitTabs(0)
}

func TestDoctorSaysWhichSignalsWork(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	out := d.Root + "/doctor"
	window, _ := openXterm(d, "doctor", "sh", "-c", `read -r _; "$0" doctor >"$1"; exec cat`, d.Bin+"/ring-mcp", out)
	d.Run("xdotool", "windowactivate", "--sync", window, "key", "Return")
	d.Await("all three signals", func() bool {
		text, _ := os.ReadFile(out)
		return strings.Contains(string(text), "can tell whether this window is in front; when the desktop was last used; when keys reach")
	})
}

func TestQuestionsThatStepAsideKeepTheAnswersSoFar(t *testing.T) {
	t.Parallel()
	w := inXterm(t, claudeCode)
	w.leave()
	prompt := w.Start("questions")
	w.Await("the hook to wait", func() bool { return w.waiting() == 1 })
	w.Send("notification")
	w.AwaitTabs(2)
	w.Run("ring-mcp", "answer", w.Listed(2)[0], "--text", "the first")
	w.come()
	w.AwaitNoDaemon()
	w.leave()
	w.AwaitTabs(1)
	w.Run("ring-mcp", "answer", w.Listed(1)[0], "--text", "the second")
	mustContain(t, prompt.Reply(), "the first", "the second")
}

func TestAnOldAnswerThatRingWaitCollectsDoesNotSilenceTheTurn(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	c.send("prompt")
	client := c.Connect(c.Command("ring-mcp"), claudeCode)
	id := c.leaveOpen(client)
	c.Answer("long ago")
	c.AwaitNoDaemon()
	client.Tool("ring_wait", id).Expect("User answered: long ago")
	c.expect(c.Start(c.hook("ring-done", "__ring\"", "__ring_wait\"", `"title": "Done"`, fmt.Sprintf(`"id": %q`, id["id"]))), "")
	c.Start(c.hook("stop"))
	if r := shownRequests(c.Desk, 1)[0]; !r.EndsTurn {
		t.Errorf("got %+v", r)
	}
}
