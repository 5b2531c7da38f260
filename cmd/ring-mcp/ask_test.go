//go:build linux

package main

import (
	"encoding/json"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func expectFailure(t *testing.T, ask *desk.Process, code int, why string) {
	t.Helper()
	if got := ask.ExitCode(); got != code || ask.Out.String() != "" {
		t.Errorf("%q: got status %d and %q, want %d and nothing", ask.Args[1:], got, &ask.Out, code)
	}
	desk.MustContain(t, ask.Err.String(), why)
}

func TestAskSaysWhyNothingWasShown(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	for _, flag := range []string{"--single", "--no-wait"} {
		ask := d.StartAsk("There", flag)
		expectFailure(t, ask, 4, "could not show its window")
	}
	d.Setenv("RING_DISABLED=1")
	ask := d.StartAsk("There", "--json")
	var result struct{ Status string }
	if ask.ExitCode() != 4 || json.Unmarshal([]byte(ask.Out.String()), &result) != nil || result.Status != "disabled" {
		t.Fatalf("got %s", &ask.Out)
	}
}

func TestAskRefusesBadInput(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	for _, c := range []struct {
		stdin string
		args  []string
		want  string
	}{
		{"caf\xe9", nil, "not UTF-8"},
		{"There", []string{"--timeout", "5"}, "with its unit"},
		{"There", []string{"--timeout", "7d1s"}, "from 1s to 7d"},
		{"There", []string{"--timeout", "1us"}, "from 1s to 7d"},
		{"There", []string{"--option", "a\nb"}, "line break"},
		{"There", []string{"--option", ""}, "option 1 is missing or blank"},
		{"", []string{"Ready?"}, "--message"},
		{"", []string{"--collect", "../x"}, "no ring has the id"},
	} {
		ask := d.StartAsk(c.stdin, c.args...)
		expectFailure(t, ask, 1, c.want)
	}
}

func TestShellCompletionKnowsAsk(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	desk.MustContain(t, d.Run("ring-mcp", "__complete", "ask", "--"), "--option", "--no-wait")
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		desk.MustContain(t, d.Run("ring-mcp", "completion", shell), "__complete")
	}
}

func TestAskPrintsWhatATerminalAnswers(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	d.Run("ring-mcp", "snooze") // so that rings wait with no display
	for _, c := range []struct {
		answer []string
		code   int
		out    string
	}{
		{[]string{"--option", "b", "--option", "a", "--text", "é\nmore"}, 0, "a\nb\né\nmore\n"},
		{[]string{"--dismiss"}, 2, ""},
	} {
		ask := d.StartAsk("Which?", "--option", "a", "--option", "b", "--allow-text")
		d.Run("ring-mcp", append([]string{"answer", d.Listed(1)[0]}, c.answer...)...)
		if code := ask.ExitCode(); code != c.code || ask.Out.String() != c.out {
			t.Errorf("%q: got status %d and %q", c.answer, code, &ask.Out)
		}
	}
	d.AwaitNoDaemon()
}
