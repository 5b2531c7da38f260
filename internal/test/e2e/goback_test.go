//go:build linux && desktop

package e2e

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// agentScript writes a script that rings once its title is given to ringFrom.
// Like Codex, it strips the terminal's variables.
func agentScript(d *desk.Desk, title string) string {
	d.T.Helper()
	path := d.Root + "/" + title
	script := fmt.Sprintf(`#!/bin/sh
echo "$WINDOWID" >%[1]s.started
until [ -e %[1]s.go ]; do sleep 0.05; done
env -i HOME="$HOME" TMPDIR="$TMPDIR" PATH="$PATH" MESA_SHADER_CACHE_DIR="$MESA_SHADER_CACHE_DIR" %[2]s/ring-mcp ask --title %[3]s --message Well >%[1]s.answer
exec cat
`, path, d.Bin, title)
	// Written by another process: one forked from this test could hold it open, and then it could not run.
	d.Run("sh", "-c", `printf %s "$1" >"$0" && chmod +x "$0"`, path, script)
	return path
}

func ringFrom(d *desk.Desk, title string) {
	d.T.Helper()
	before := len(d.Files("tabs"))
	desk.Must(d.T, os.WriteFile(d.Root+"/"+title+".go", nil, 0o600))
	d.AwaitTabs(before + 1)
}

func openXterm(d *desk.Desk, name string, command ...string) (window string, xterm *desk.Process) {
	d.T.Helper()
	xterm = d.Start(d.Command("xterm", append([]string{"-name", name, "-geometry", "150x45+60+60", "-e"}, command...)...))
	return d.Run("xdotool", "search", "--sync", "--limit", "1", "--onlyvisible", "--classname", "^"+name+"$"), xterm
}

// tmux talks to the desk's own server.
func tmux(d *desk.Desk, args ...string) string {
	d.T.Helper()
	return d.Run("tmux", tmuxArgs(d, args...)...)
}

func tmuxArgs(d *desk.Desk, args ...string) []string {
	return append([]string{"-f", os.DevNull, "-S", d.Root + "/tmux socket"}, args...)
}

func attachXterm(d *desk.Desk, name, session string) (window string, xterm *desk.Process) {
	d.T.Helper()
	before := tmux(d, "list-clients")
	window, xterm = openXterm(d, name, append([]string{"tmux"}, tmuxArgs(d, "attach", "-t", session)...)...)
	d.Await("tmux to attach", func() bool { return len(tmux(d, "list-clients")) > len(before) })
	return window, xterm
}

func pressGo(d *desk.Desk, keysFirst ...string) {
	d.T.Helper()
	d.Run("ring-mcp", "show")
	d.AwaitReady(len(d.Files("tabs")))
	d.Key(append(keysFirst, "ctrl+g")...)
}

func isAbove(d *desk.Desk, window string) bool {
	return strings.Contains(d.Run("xprop", "-id", window, "_NET_WM_STATE"), "_NET_WM_STATE_ABOVE")
}

func awaitBelow(d *desk.Desk, window, terminal string) {
	d.T.Helper()
	awaitFocusOn(d, terminal)
	awaitOnTop(d, terminal)
	d.Await("the window to go below", func() bool { return !isAbove(d, window) })
}

func TestThreeAgentsInOneRepositoryEachLeadToTheirPane(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	desk.Must(t, os.Mkdir(d.Project+"/.git", 0o700))
	desk.Must(t, os.WriteFile(d.Project+"/.git/HEAD", []byte("ref: refs/heads/fix/limits\n"), 0o600))
	panes := []string{
		tmux(d, "new-session", "-d", "-P", "-F", "#{pane_id}", "-s", "work", agentScript(d, "one")),
		tmux(d, "new-window", "-P", "-F", "#{pane_id}", "-n", "tést; #api", agentScript(d, "two")),
		tmux(d, "new-session", "-d", "-P", "-F", "#{pane_id}", "-s", "side", agentScript(d, "three")),
	}
	tmux(d, "split-window", "-t", panes[1], "cat")
	tmux(d, "new-window", "-t", "work:", "cat")
	_, gone := attachXterm(d, "gone", "work")
	for _, title := range []string{"one", "two", "three"} {
		ringFrom(d, title)
	}
	list := d.Run("ring-mcp", "list")
	for _, want := range []string{"tmux work:0,", "tmux work:1 tést; #api,", "tmux side:0,"} {
		if want = "shop-api, fix/limits, script, " + want; !strings.Contains(list, want) {
			t.Errorf("the list lacks %q:\n%s", want, list)
		}
	}

	// The terminal is whichever is attached at the moment of the key.
	gone.Stop()
	d.Await("tmux to detach", func() bool { return tmux(d, "list-clients") == "" })
	terminal, _ := attachXterm(d, "current", "work")
	openXterm(d, "unrelated", "cat")
	window := d.Window()
	for i, pane := range panes {
		pressGo(d, []string{"Tab"}[:min(i, 1)]...)
		awaitBelow(d, window, terminal)
		if shown := tmux(d, "list-clients", "-F", "#{pane_id}"); shown != pane {
			t.Errorf("tab %d led to pane %s, want %s", i, shown, pane)
		}
	}
	d.AwaitTabs(3)
}

func TestTheTerminalThatShowsTheSessionIsPreferred(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	tmux(d, "new-session", "-d", "-s", "work", agentScript(d, "one"))
	tmux(d, "new-session", "-d", "-s", "mail", "cat")
	terminal, _ := attachXterm(d, "work", "work")
	attachXterm(d, "mail", "mail")
	ringFrom(d, "one")
	pressGo(d)
	awaitBelow(d, d.Window(), terminal)
	if sessions := strings.Fields(tmux(d, "list-clients", "-F", "#{session_name}")); !slices.Contains(sessions, "mail") {
		t.Errorf("the clients show %q, so the other one was taken", sessions)
	}
}

func TestAfterGoingTheWindowIsBelowAndSilentUntilItIsWanted(t *testing.T) {
	t.Parallel()
	ways := map[string]func(*desk.Desk){
		"shortcut": waysToAsk["shortcut"],
		"show":     waysToAsk["show"],
		"new ring": func(d *desk.Desk) { d.Run("ring-mcp", "ask", "--no-wait", "--message", "Another") },
	}
	for way, want := range ways {
		t.Run(way, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			speakers := recordSpeakers(d)
			terminal, _ := openXterm(d, "agent", agentScript(d, "one"))
			ringFrom(d, "one")
			window := d.Window()
			pressGo(d)
			awaitBelow(d, window, terminal)
			if way == "new ring" {
				const longerThanAKeyRests = 18
				from := speakers.next(speakers.seconds(), "silence", quiet)
				for second := range longerThanAKeyRests {
					if !quiet(speakers.peak(from + float64(second))) {
						t.Fatalf("the bell rang after %d s", second)
					}
				}
			}
			want(d)
			awaitOnTop(d, window)
			d.Await("the window to stay on top", func() bool { return isAbove(d, window) })
			if way == "new ring" {
				speakers.next(speakers.seconds(), "the bell", loud)
				expectFocusOn(d, terminal)
			}
		})
	}
}

func TestGoingReachesATerminalThatIsOutOfSight(t *testing.T) {
	t.Parallel()
	for how, hide := range map[string]func(d *desk.Desk, terminal string){
		"minimised":       func(d *desk.Desk, w string) { d.Run("xdotool", "windowminimize", "--sync", w) },
		"other workspace": func(d *desk.Desk, w string) { d.Run("xdotool", "set_desktop_for_window", w, "2") },
		"fullscreen":      makeFullscreen,
	} {
		t.Run(how, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			terminal, _ := openXterm(d, "agent", agentScript(d, "one"))
			hide(d, terminal)
			ringFrom(d, "one")
			window := d.Window()
			pressGo(d)
			awaitBelow(d, window, terminal)
			if how == "other workspace" && d.Run("xdotool", "get_desktop") != "2" {
				t.Error("the terminal was fetched from its workspace")
			}
			d.Run("ring-mcp", "show")
			d.Answer("back")
			d.AwaitTabs(0)
		})
	}
}

func TestOnI3TheWindowLeavesTheTerminalFree(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	d.StartDisplay("-screen", "0", "1366x768x24")
	d.StartI3()
	terminal, _ := openXterm(d, "agent", agentScript(d, "one"))
	ringFrom(d, "one")
	frame := frameOf(d, d.Window())
	for _, want := range []func(){func() { d.Key(shortcut) }, func() { d.Run("ring-mcp", "show") }} {
		pressGo(d)
		d.Await("the window to go", func() bool { return len(d.Windows()) == 0 })
		awaitFocusOn(d, terminal)
		want()
		d.AwaitReady(1)
		if now := frameOf(d, d.Window()); now.Size() != frame.Size() {
			t.Errorf("the window came back as %v, want %v", now, frame)
		}
	}
	d.Answer("back")
	d.AwaitTabs(0)
}

func TestKeysTypedOnTheWayToTheTerminalAnswerNothing(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	tmux(d, "new-session", "-d", "-s", "work", agentScript(d, "one"))
	terminal, _ := attachXterm(d, "work", "work")
	ringFrom(d, "one")
	var server int
	_, err := fmt.Sscan(tmux(d, "display-message", "-p", "#{pid}"), &server)
	desk.Must(t, err)
	d.Run("ring-mcp", "show")
	d.AwaitReady(1)
	desk.Must(t, syscall.Kill(server, syscall.SIGSTOP))
	d.Key("ctrl+g", "y", "Return")
	d.PassGuard()
	desk.Must(t, syscall.Kill(server, syscall.SIGCONT))
	awaitBelow(d, d.Window(), terminal)
	d.Run("ring-mcp", "show")
	d.Answer("no")
	var answer []byte
	d.Await("the answer", func() bool {
		answer, _ = os.ReadFile(d.Root + "/one.answer")
		return len(answer) > 0
	})
	if got := strings.TrimSpace(string(answer)); strings.TrimPrefix(got, "User answered: ") != "no" {
		t.Errorf("the answer is %q, want no", got)
	}
}
