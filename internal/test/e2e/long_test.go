//go:build linux && desktop

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

type listedRing struct{ Title, Message, Details, Diff string }

// onlyRing returns the one open ring, as a surface gets it.
func onlyRing(d *desk.Desk) listedRing {
	d.T.Helper()
	d.AwaitTabs(1)
	var r listedRing
	desk.Must(d.T, json.Unmarshal([]byte(strings.Trim(d.Run("ring-mcp", "list", "--json"), "[]\n")), &r))
	return r
}

func TestAskRingsForAnyOutput(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	var log strings.Builder
	for i := range 600_000 {
		fmt.Fprintf(&log, "\x1b[32m✓\x1b[0m test %d\n", i)
	}
	whole := strings.Repeat("中", ring.MaxDetails)
	for _, c := range []struct {
		stdin, start, end string
		verbatim, cut     bool
	}{
		{"", "(no output)", "(no output)", false, false},
		{"\x1b[0m\n", "(no output)", "(no output)", true, false},
		{"\x1b[31m# pass 41\x1b(B\x1b[m", "# pass 41", "# pass 41", true, false},
		{whole, whole, whole, false, false},
		{whole + "!", "(The input was longer", "中!", false, true},
		{log.String(), "(The input was longer than 200,000 characters. This is its end.)\n\n✓ test", "✓ test 599999", true, true},
		{"\xff\xfe" + strings.Repeat("a\x00", 5<<20) + "\xe9\x00", "(The input was longer", "aé", false, true},
	} {
		ask := startAsk(d, c.stdin)
		message := onlyRing(d).Message
		if !strings.HasPrefix(message, c.start) || !strings.HasSuffix(message, c.end) || utf8.RuneCountInString(message) > ring.MaxDetails {
			t.Errorf("%.40q became %.100q", c.stdin, message)
		}
		if verbatim := shownRequests(d, 1)[0].Verbatim; verbatim != c.verbatim || strings.Contains(ask.Err.String(), "only its end") != c.cut {
			t.Errorf("%.40q: verbatim is %v, and ask said %q", c.stdin, verbatim, &ask.Err)
		}
		ask.Stop()
		d.AwaitNoDaemon()
	}
}

func TestTheLongestDetailsCrossAttach(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	details := strings.Repeat("<", ring.MaxDetails) // six bytes each, in JSON
	call := far.Client().Ring(titled("T", "details", details))
	if onlyRing(d).Details != details {
		t.Error("the details did not come whole")
	}
	d.Answer("read")
	call.Expect("User answered: read")
	mustContain(t, far.Client().Ring(titled("T", "message", details)).Reply().Texts[0], "put the rest in details")
}

func TestAPermissionsDiffCrossesAttachAndStaysOutOfTheHistory(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	data, err := json.Marshal(ring.Request{
		Question:   ring.Question{Title: "Allow Edit?", Message: "secret path", Details: "secret details", Options: []string{"Allow", "Deny"}},
		Permission: true, Subject: "Edit secret.go", Diff: diff.Files("secret 1\n", "secret 2\n"),
	})
	desk.Must(t, err)
	desk.Must(t, os.WriteFile(far.Spool+"/requests/edit.json", data, 0o600))
	if got, want := onlyRing(d), (listedRing{"Edit secret.go", "secret path", "secret details", "-secret 1\n+secret 2"}); got != want {
		t.Errorf("got %q", got)
	}
	d.Run("ring-mcp", "show")
	d.AwaitReady(1)
	d.Key("Escape")
	awaitHistory(d, "Allow Edit?")
	if history := d.Run("ring-mcp", "history", "--json") + far.Run("ring-mcp", "history", "--json"); strings.Contains(history, "secret") {
		t.Errorf("the history has %s", history)
	}
}

func TestALongWriteCanBeAllowedAndLeavesOnlyItsToolInTheHistory(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("write", `one\n`, strings.Repeat(`a secret line of code\n`, 5000))
	if r := onlyRing(c.Desk); r.Title != "Create notes.txt?" || strings.Count(r.Diff, "+a secret") != 5000 {
		t.Errorf("got %.200q", r)
	}
	c.allow()
	c.expect(hook, `{"decision":{"behavior":"allow"},"hookEventName":"PermissionRequest"}`)
	awaitHistory(c.Desk, "Allow Write?")
	if history := c.Run("ring-mcp", "history", "--json"); strings.Contains(history, "secret") || strings.Contains(history, "notes.txt") {
		t.Errorf("the history has %.300s", history)
	}
}
