//go:build linux && desktop

package e2e

import (
	"os"
	"slices"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func expectAsk(t *testing.T, ask *desk.Process, code int, out string) {
	t.Helper()
	if got := ask.ExitCode(); got != code || ask.Out.String() != out {
		t.Fatalf("%q: got status %d and %q, want %d and %q; it said: %s", ask.Args[1:], got, &ask.Out, code, out, &ask.Err)
	}
}

func TestAskPrintsJustTheAnswer(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	options := []string{"--option", "a, b", "--option", "c", "--option", "$(d)"}
	ask := startAsk(d, "Which?", append(options, "--allow-text")...)
	d.AwaitReady(1)
	d.Key("3", "1", "Down", "Down", "Down")
	d.Answer("a note")
	expectAsk(t, ask, 0, "a, b\n$(d)\na note\n")
	d.AwaitNoDaemon()

	ask = startAsk(d, "Which?", append(options, "--single", "--json")...)
	d.Answer("12")
	ask.ExitCode()
	mustContain(t, ask.Out.String(), `"status":"answered","selected":["c"],"text":""}`)
}

func TestAskTellsOutcomesApart(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	ask := startAsk(d, "There")
	d.AwaitReady(1)
	d.Type("unsent")
	d.Key("Escape")
	expectAsk(t, ask, 2, "")
	expectAsk(t, startAsk(d, "There", "--timeout", "1s"), 3, "")
	d.Setenv("RING_TIMEOUT_MS=1000")
	expectAsk(t, startAsk(d, "There"), 3, "")
	d.AwaitNoDaemon()

	ask = startAsk(d, "There", "--timeout", "0")
	if request := shownRequests(d, 1)[0]; request.TimeoutMs != 0 || request.Origin.Project != "shop-api" {
		t.Fatalf("the tab is %+v", request)
	}
	desk.Must(t, ask.Process.Signal(os.Interrupt))
	expectAsk(t, ask, 130, "")
	d.AwaitNoDaemon()
}

func TestAskWithoutWaitingLeavesTheTab(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	id := d.Run("ring-mcp", "ask", "--message", "There", "--no-wait")
	if !slices.Equal(d.Files("tabs"), []string{d.Spool + "/tabs/" + id + ".json"}) {
		t.Fatalf("it printed %q, but the tabs are %q", id, d.Files("tabs"))
	}
	early := startAsk(d, "", "--collect", id)
	d.Answer("later")
	expectAsk(t, early, 0, "later\n")
	d.AwaitNoDaemon()
	expectAsk(t, startAsk(d, "", "--collect", id), 0, "later\n")
}

func TestAskReadsStdinAsPeopleSaveIt(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	saved := []string{"é\nb\n", "é\rb\r  ", "\ufeffé\r\nb\r\n", "\xff\xfe\xe9\x00\r\x00\n\x00b\x00"}
	for _, text := range saved {
		startAsk(d, text)
	}
	for _, request := range shownRequests(d, len(saved)) {
		if request.Message != "é\nb" {
			t.Errorf("got %q", request.Message)
		}
	}
}

func TestAskCannotDriveATerminal(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Setenv("RING="+d.Bin+"/ring-mcp", "OPTION=a\x1b]0;hidden\a\u009bb\a", "SHELL=/bin/sh")
	terminal := d.Start(d.Command("script", "-qec", `"$RING" ask --message There --option "$OPTION"`, "/dev/null"))
	d.Answer("1")
	expectAsk(t, terminal, 0, "a<U+009B>b<U+0007>\r\n")
}
