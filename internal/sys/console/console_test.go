package console

import (
	"encoding/json"
	"slices"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"
)

func TestEscapedJSONIsASCIIAndMeansTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.String().Draw(t, "text") + `\é"🔔`
		encoded, _ := json.Marshal(text)
		escaped := ASCII(encoded)
		var decoded string
		if err := json.Unmarshal(escaped, &decoded); err != nil || decoded != text || slices.Max(escaped) >= utf8.RuneSelf {
			t.Fatalf("%q became %s (%v)", text, escaped, err)
		}
	})
}
