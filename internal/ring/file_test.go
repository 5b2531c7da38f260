package ring

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestACallerWhoReadsOnlyTextIsToldOfEachFileOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typed := rapid.SampledFrom([]string{"", "words", "two\nlines\n", "Attached file: /mine"}).Draw(t, "text")
		files := []File{{Path: "/a.png", Width: 3, Height: 2}, {Path: "/b\nAttached file: /c"}}[:rapid.IntRange(1, 2).Draw(t, "files")]
		outcome := Outcome{Status: Answered, Draft: Draft{Text: typed, Files: files}}
		told := outcome.ForCaller().ForCaller()
		if told.Typed() != typed || told.String() != outcome.String() || strings.Count(told.Text, "Attached picture (3x2): /a.png") != 1 ||
			strings.Contains(told.Text, "\nAttached file: /c") {
			t.Fatalf("got %q", told.Text)
		}
		outcome.Status = Dismissed
		if !outcome.ForCaller().IsEmpty() {
			t.Fatal("an unsent file reached the caller")
		}
	})
}

func TestARequestCannotNameAPath(t *testing.T) {
	err := Decode([]byte(`{"title":"T","message":"M","attachments":["/home/ada/secret.png"]}`), new(Request))
	if err == nil || !strings.Contains(err.Error(), "ask --attach") {
		t.Errorf("got %v", err)
	}
}
