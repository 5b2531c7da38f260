package hook

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestAReportIsTitledFromItsMessage(t *testing.T) {
	const same = "the message as it was"
	for _, c := range []struct{ message, title, rest string }{
		{"All done.", "All done", "Finished after 5m."},
		{"## Migration finished\r\n\r\nAll rows moved.", "Migration finished", "All rows moved."},
		{"**Raised the limit** in `api.ts`.\n\n- one", "Raised the limit in api.ts", "- one"},
		{"Done. The tests pass now. Shall I push?", "Done. The tests pass now", same},
		{"## Summary\n\nThe cache is fixed. It was stale.", "The cache is fixed", same},
		{"Opened [the pull request](https://example.com/1).", "Opened the pull request", same},
		{"- fixed the parser\n- added tests", "fixed the parser", same},
		{"Now `src/**/*.go` is linted too.", "Now src/**/*.go is linted too", "Finished after 5m."},
		{"```\nnot a title at all\n```\nThat is the output.", "That is the output", same},
		{"迁移已经完成。所有测试通过。", "迁移已经完成", same},
		{strings.Repeat("several words, ", 20), "several words, several words, several words, several…", same},
		{"```\n42\n```", "Finished after 5m", same},
	} {
		got := withHeadline(ring.Question{Title: "Finished after 5m", Message: c.message})
		if c.rest == same {
			c.rest = c.message
		}
		if got.Title != c.title || got.Message != c.rest {
			t.Errorf("%q became %q and %q, want %q and %q", c.message, got.Title, got.Message, c.title, c.rest)
		}
	}
}

func FuzzHeadline(f *testing.F) {
	f.Add("# A [b](c) `d` **e**. F\n```")
	f.Fuzz(func(t *testing.T, message string) {
		got := withHeadline(ring.Question{Title: "Finished", Message: message})
		if got.Title == "" || utf8.RuneCountInString(got.Title) > longestHeadline || message != "" && got.Message == "" {
			t.Fatalf("%q became %+v", message, got)
		}
	})
}

func TestOnlyTheStartOfAPromptIsKept(t *testing.T) {
	if got := startOf("my  secret\nplan " + strings.Repeat("é ", 1e5)); !strings.HasPrefix(got, "my secret plan é") || utf8.RuneCountInString(got) != ring.MaxPrompt {
		t.Errorf("got %q", got)
	}
}
