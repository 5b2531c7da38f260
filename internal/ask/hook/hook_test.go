package hook

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

// recorded loads an event that a real client sent: Claude Code, or the one that its folder names.
func recorded(t testing.TB, name string) handler {
	t.Helper()
	scratch.Home(t)
	data, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	must(t, err)
	h := handler{client: claudeCode()}
	if folder, _, found := strings.Cut(name, "/"); found {
		h.client, err = clientNamed(folder)
		must(t, err)
	}
	h.event, err = h.client.read(string(data))
	must(t, err)
	return h
}

func calling(t testing.TB, tool, input string) handler {
	t.Helper()
	scratch.Home(t)
	return handler{client: claudeCode(), event: event{Tool: tool, Input: argumentsOf(gjson.Parse(input))}}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func asJSON(value any) string {
	data, _ := json.Marshal(value)
	return string(data)
}

func TestACallIsKnownAgainWhenItEnds(t *testing.T) {
	ends := map[string]string{
		"bash": "bash-done", "bash-failing": "bash-failed", "edit": "edit-done", "write": "write-done",
		"plan": "plan-done", "questions": "questions-done", "read": "read-done", "read-other": "",
	}
	for start, ownEnd := range ends {
		for _, end := range ends {
			if end != "" && (recorded(t, start).call == recorded(t, end).call) != (end == ownEnd) {
				t.Errorf("%s is matched wrongly with %s", start, end)
			}
		}
	}
}

func TestOnlyADeliberateAllowAllows(t *testing.T) {
	h := recorded(t, "bash")
	statuses := []ring.Status{ring.Answered, ring.Dismissed, ring.TimedOut, ring.Withdrawn, ring.Refused, ring.NotShown, ring.Disabled}
	for _, c := range []struct {
		draft ring.Draft
		want  string
	}{
		{ring.Draft{Selected: []string{ring.Allow}}, `{"behavior":"allow"}`},
		{ring.Draft{Selected: []string{ring.Deny}}, `{"behavior":"deny","message":"The user denied this call in Ring."}`},
		{ring.Draft{Text: "Allow"}, `{"behavior":"deny","message":"The user denied this call in Ring, with this note:\n\nAllow"}`},
		{ring.Draft{Text: " "}, "null"},
		{ring.Draft{Selected: []string{ring.Allow, ring.Deny}}, "null"},
		{ring.Draft{Selected: []string{ring.ToTerminal}, Text: "later"}, "null"},
	} {
		for _, status := range statuses {
			want := c.want
			if status != ring.Answered {
				want = "null"
			}
			if got := asJSON(h.verdict(h.shown(), ring.Outcome{Status: status, Draft: c.draft})); got != want {
				t.Errorf("%s with %+v: got %s, want %s", status, c.draft, got, want)
			}
		}
	}
}

func TestAnswersMatchTheTerminals(t *testing.T) {
	h := recorded(t, "questions")
	var questions []question
	must(t, json.Unmarshal(h.Input["questions"], &questions))
	got := h.answersDecision(questions, []ring.Draft{{Selected: []string{"Postgres"}}, {Selected: []string{"Backups", "Metrics, logs"}}})
	if want := asJSON(recorded(t, "questions-done").Input); asJSON(got.Input) != want {
		t.Errorf("got  %s\nwant %s", asJSON(got.Input), want)
	}
	if got := h.answersDecision(questions, []ring.Draft{{}, {Text: "none"}}); string(got.Input["answers"]) != `{"Which extras?":"none"}` {
		t.Errorf("a skipped question and free text gave %s", got.Input["answers"])
	}
	if got := h.answersDecision(questions, make([]ring.Draft, 2)); got != nil {
		t.Errorf("no answers gave %s", asJSON(got))
	}
}

func TestALongOptionIsAnsweredAsItWasShown(t *testing.T) {
	long := strings.Repeat("é", 6000)
	q := question{Question: long, Header: long, Options: []option{{long, long, "a\nb"}, {"No", "", ""}}}
	request := handler{}.questionRequest([]question{q}, 0)
	must(t, request.Validate())
	if q.labels(request.Options[:1]) != request.Options[0] || !strings.HasSuffix(request.Message, "\n\n    a\n    b") {
		t.Error("another label goes back, or the preview is missing")
	}
}

func TestALongMessageKeepsBothEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		code := "```\n" + strings.Repeat("🔔\n", rapid.IntRange(0, ring.MaxDetails).Draw(t, "lines")) + "```"
		message := "Done.\n" + code + "\nShip it?"
		got := shortenMiddle(message)
		if (got == message) != (utf8.RuneCountInString(message) <= ring.MaxDetails) || utf8.RuneCountInString(got) > ring.MaxDetails {
			t.Fatal("the limit was not kept")
		}
		before, _, cut := strings.Cut(got, "characters left out")
		if cut == (got == message) || strings.Count(before, "```")%2 != 0 || strings.Count(got, "```")%2 != 0 ||
			!strings.HasPrefix(got, "Done.") || !strings.HasSuffix(got, "Ship it?") {
			t.Fatalf("badly cut: %q", got)
		}
	})
}

func scratchState(t *testing.T, session string) state {
	t.Setenv("RING_SPOOL_DIR", t.TempDir())
	s, err := openState(session)
	must(t, err)
	return s
}

func TestAnAllowedCallDoesNotWithdrawAnIdenticalOne(t *testing.T) {
	s := scratchState(t, "session")
	first, err := s.addWaiter("", "call", func() {})
	must(t, err)
	defer first.leave()
	time.Sleep(20 * time.Millisecond) // a tick of the coarsest clock, since one process names both
	second, err := s.addWaiter("", "call", func() {})
	must(t, err)
	must(t, second.leaveNote("note"))
	second.leave()
	if note := s.endCall("", "call"); note != "note" || !slices.Equal(s.files("", ""), []string{first.name}) {
		t.Fatalf("got note %q and files %q", note, s.files("", ""))
	}
}

func TestOldSessionsAreSwept(t *testing.T) {
	old := scratchState(t, "old")
	recent, _ := openState("recent")
	next, _ := openState("../next")
	must(t, old.set(typed))
	must(t, recent.set(typed))
	must(t, os.Chtimes(old.dir, time.Time{}, time.Now().Add(-stateLife-time.Hour)))
	must(t, next.set(typed))
	left, _ := filepath.Glob(filepath.Join(filepath.Dir(old.dir), "*"))
	if len(left) != 2 || slices.Contains(left, old.dir) {
		t.Fatalf("left %q", left)
	}
}

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("boom") }

func TestAPanicIsAnError(t *testing.T) {
	if err := Run(t.Context(), ClaudeCode, panickingReader{}, nil, io.Discard); err == nil || !strings.Contains(err.Error(), "boom") {
		t.Fatalf("got %v", err)
	}
}

func FuzzEvent(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.json")
	others, _ := filepath.Glob("testdata/*/*.json*")
	for _, path := range append(paths, others...) {
		data, err := os.ReadFile(path)
		must(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		copilotStatus(string(data))
		geminiStatus(string(data))
		for _, c := range []client{claudeCode(), codex(), gemini(), copilot(), openCode()} {
			e, err := c.read(readEvent(bytes.NewReader(data)))
			if err != nil {
				continue
			}
			h := handler{event: e, client: c}
			for _, request := range []ring.Request{h.permissionRequest(c.describe(e)), h.blockRequest()} {
				must(t, request.Validate())
				shown := strings.Join(slices.Concat(request.Options, request.Descriptions, request.Warnings), "") + request.Subject + request.Message + request.Context
				if ring.Reveal(shown) != shown || strings.Contains(request.Title+request.Subject+request.Context, "\n") {
					t.Fatalf("something is disguised in %+v", request)
				}
			}
			if n := utf8.RuneCountInString(shortenMiddle(h.LastMessage)); n > ring.MaxDetails {
				t.Fatalf("the last message has %d characters", n)
			}
		}
	})
}
