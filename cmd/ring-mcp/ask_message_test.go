package main

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestTheTailOfAnyInputIsWholeCharacters(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, start := range []string{"", "a", "ab", "abc"} {
		whole := start + strings.Repeat("🔔", 3*keptBytes/4)
		var input tail
		for rest := []byte(whole); len(rest) > 0; {
			n, _ := input.Write(rest[:min(len(rest), 1+random.IntN(1<<16))])
			rest = rest[n:]
		}
		if !input.isCut || len(input.data) < keptBytes-utf8.UTFMax || !utf8.Valid(input.data) || !strings.HasSuffix(whole, string(input.data)) {
			t.Errorf("after %q, %d bytes are kept, from %q", start, len(input.data), input.data[:4])
		}
	}
}

func TestALongMessageKeepsItsLastWholeLines(t *testing.T) {
	m := newMessage(strings.Repeat("a line of the log\n", ring.MaxDetails)+"FAIL", false)
	if !m.isCut || !strings.HasPrefix(m.text, cutNotice+"\n\na line") || !strings.HasSuffix(m.text, "FAIL") || utf8.RuneCountInString(m.text) > ring.MaxDetails {
		t.Errorf("got %.100q", m.text)
	}
}
