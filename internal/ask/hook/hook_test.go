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
	"unicode/utf8"

	"pgregory.net/rapid"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func read(t testing.TB, name, payload string) agent.Event {
	t.Helper()
	client, _ := agent.Named(name)
	e, err := client.Read(payload)
	must(t, err)
	return e
}

// recorded loads an event that a real client sent: Claude Code, or the one that its folder names.
func recorded(t testing.TB, name string) agent.Event {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("../../agent/testdata", name+".json"))
	must(t, err)
	if client, _, found := strings.Cut(name, "/"); found {
		return read(t, client, string(data))
	}
	return read(t, agent.Default, string(data))
}

func calling(t testing.TB, tool, input string) agent.Event {
	t.Helper()
	return read(t, agent.Default, `{"hook_event_name": "PermissionRequest", "session_id": "1", "tool_name": "`+tool+`", "tool_input": `+input+"}")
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

func TestRingsOwnWordsAreNoPrompt(t *testing.T) {
	if !isEcho(recorded(t, "opencode/reply")) || isEcho(recorded(t, "opencode/prompt")) {
		t.Error("a reply is taken for a prompt, or the other way round")
	}
}

func TestOnlyADeliberateAllowAllows(t *testing.T) {
	e := recorded(t, "bash")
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
			if got := asJSON(verdict(e.Describe(), shown(e), ring.Outcome{Status: status, Draft: c.draft})); got != want {
				t.Errorf("%s with %+v: got %s, want %s", status, c.draft, got, want)
			}
		}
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

type panickingReader struct{}

func (panickingReader) Read([]byte) (int, error) { panic("boom") }

func TestAPanicIsAnError(t *testing.T) {
	if err := Run(t.Context(), agent.Default, panickingReader{}, nil, io.Discard); err == nil || !strings.Contains(err.Error(), "boom") {
		t.Fatalf("got %v", err)
	}
}

func FuzzEvent(f *testing.F) {
	paths, _ := filepath.Glob("../../agent/testdata/*.json")
	others, _ := filepath.Glob("../../agent/testdata/*/*.json")
	for _, path := range append(paths, others...) {
		data, err := os.ReadFile(path)
		must(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, client := range slices.DeleteFunc(agent.All(), func(c agent.Client) bool { return c.Events == nil }) {
			e, err := client.Read(readEvent(bytes.NewReader(data)))
			if err != nil {
				continue
			}
			for _, request := range []ring.Request{permissionRequest(e, e.Describe()), blockRequest(e)} {
				request = handler{}.request(request)
				must(t, request.Validate())
				shown := strings.Join(slices.Concat(request.Options, request.Descriptions, request.Warnings), "") + request.Subject + request.Message + request.Context
				if ring.Reveal(shown) != shown || strings.Contains(request.Title+request.Subject+request.Context, "\n") {
					t.Fatalf("something is disguised in %+v", request)
				}
			}
		}
	})
}
