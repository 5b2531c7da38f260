package terminal

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func kinds() map[string]*Ring {
	of := func(mode string, options ...string) *Ring {
		return &Ring{Request: ring.Request{Question: ring.Question{Title: "T", Message: "M", Options: options, SelectionMode: mode}}}
	}
	rings := map[string]*Ring{
		"text": of(""), "strict": of(ring.Single, "x", "y"), "words": of(ring.Multiple, "x", "y", "z"),
		"permission": of(ring.Single, "Allow", ring.Deny, "Allow always"), "prompt notice": of("", ring.OK),
		"unsure": of(ring.Single, ring.ToTerminal, ring.Deny),
	}
	rings["prompt notice"].Permission, rings["unsure"].Permission = true, true
	rings["words"].AcceptText = true
	rings["permission"].Permission, rings["permission"].AllowText = true, true
	return rings
}

func TestALineIsAPickOnlyIfAllOfItIs(t *testing.T) {
	for _, c := range []struct{ kind, line, want string }{
		{"text", "1", "User answered: 1"},
		{"text", "a | b", "User answered: a | b"},
		{"text", "/etc/hosts", "User answered: /etc/hosts"},
		{"text", "/empty", "User answered: (empty response)"},
		{"text", "/dis", "in full"},
		{"text", " /dismiss ", "dismissed"},
		{"words", "3, 1", "User answered: Selected: x, z"},
		{"words", "2 | but log it", "User answered: Selected: y | Note: but log it"},
		{"words", "2 but log it", "User answered: 2 but log it"},
		{"words", "30", "User answered: 30"},
		{"words", "+1", "User answered: +1"},
		{"strict", "2", "User answered: Selected: y"},
		{"strict", "1 2", "takes one"},
		{"strict", "no wait", "only numbers from 1 to 2"},
		{"strict", "1 | note", "takes no text"},
		{"strict", "/empty", "needs one"},
		{"permission", "Allow", "User answered: Selected: Allow"},
		{"permission", "allow 3", "User answered: Selected: Allow always"},
		{"permission", "deny | make a backup", "User answered: Selected: Deny | Note: make a backup"},
		{"prompt notice", "1", "only the agent's own terminal"},
		{"prompt notice", "allow", "only the agent's own terminal"},
		{"prompt notice", "/dismiss", "dismissed"},
		{"unsure", "allow", "the word terminal or deny"},
		{"unsure", "terminal", "User answered: Selected: Answer in the terminal"},
		{"permission", "1", "the word allow or deny"},
		{"permission", "yes", "the word allow or deny"},
		{"permission", "allow only the first", "the word allow or deny"},
	} {
		outcome, err := kinds()[c.kind].parse(c.line)
		got := outcome.String()
		if err != nil {
			got = err.Error()
		}
		if got != c.want && (strings.HasPrefix(c.want, "User") || !strings.Contains(got, c.want)) {
			t.Errorf("%q on a %s ring: got %q, want %q", c.line, c.kind, got, c.want)
		}
	}
}

func TestANoticeOfAPromptDoesNotOfferToAllowIt(t *testing.T) {
	if page := kinds()["prompt notice"].page(time.Now()); strings.Contains(page, allowWord) || strings.Contains(page, ring.OK) {
		t.Errorf("the page reads:%s", page)
	}
}

func TestAPromptsPartsCannotPassForEachOther(t *testing.T) {
	r := kinds()["permission"]
	r.Warnings, r.Message, r.Context = []string{"Runs outside the sandbox"}, "ls\n\n: In /safe", "In /work"
	r.Lasts = []string{"", "", "Ends with the session."}
	const want = "! Runs outside the sandbox\n> ls\n>\n> : In /safe\n: In /work\n" +
		"  allow: Allow\n  deny: Deny\n  allow 3: Allow always\n      Ends with the session.\n"
	if page := r.page(time.Now()); !strings.Contains(page, want) {
		t.Errorf("the page reads:%s", page)
	}
}

func FuzzLine(f *testing.F) {
	for _, line := range []string{"1 2 | x", "allow 3", "ALLOW,|", "\x1b[2J\r", "/e"} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		for _, r := range kinds() {
			outcome, err := r.parse(line)
			if err == nil && slices.ContainsFunc(outcome.Selected, func(option string) bool { return strings.HasPrefix(option, ring.Allow) }) && !strings.Contains(strings.ToLower(line), allowWord) {
				t.Errorf("%q allows", line)
			}
			if err == nil && len(outcome.Selected) == 0 && outcome.Text != "" && outcome.Text != line {
				t.Errorf("%q became %q", line, outcome.Text)
			}
			r.Title, r.Message, r.Origin.Project, r.ID = line, line, line, line
			if printed := r.page(time.Now()) + r.Line(time.Now()); strings.ContainsAny(printed, "\x1b\r\a\b\u009b") {
				t.Errorf("%q was printed as %q", line, printed)
			}
		}
	})
}
