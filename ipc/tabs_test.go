package ipc

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

func TestALongTextIsWrittenOnceAndOutlivesTheDaemon(t *testing.T) {
	spool, id := newSpool(t), NewID()
	text := func(n int) string { return strings.Repeat("\x01", n) } // six bytes each, in JSON
	must(t, spool.Post(id, ring.Request{
		Question: ring.Question{Title: "T", Message: text(ring.MaxLength - 2000), Details: text(1000)},
		Diff:     diff.Patch(text(1000)),
	}))
	first := serve(t, spool)
	saved := first.expect(Arrived, id).Saved
	stat := func(folder string) os.FileInfo {
		info, err := os.Stat(spool.file(folder, id))
		must(t, err)
		return info
	}
	must(t, first.Keep(id, saved))
	written := stat(texts)
	saved.Draft.Text = "a draft"
	must(t, first.Keep(id, saved))
	if !os.SameFile(written, stat(texts)) || stat(tabs).Size() > 1000 {
		t.Errorf("an edit wrote the text again: the tab has %d bytes", stat(tabs).Size())
	}
	first.Close()

	spool.Cancel(id)
	second := serve(t, spool)
	got := second.expect(Arrived, id).Saved
	got.Request.Created = saved.Request.Created
	if !reflect.DeepEqual(got, saved) {
		t.Error("the ring did not come back whole")
	}
	must(t, second.Finish(id, ring.Outcome{Status: ring.Dismissed}))
	if spool.has(texts, id) {
		t.Error("the text is still there")
	}
}

func TestARequestsTextsShareOneLimit(t *testing.T) {
	tooLong := `{"title":"T","message":"M","diff":{"hunks":[{"text":"` + strings.Repeat("a", ring.MaxLength) + `"}]}}`
	if _, err := parseRequest([]byte(tooLong)); err == nil || !strings.Contains(err.Error(), "together") {
		t.Errorf("got %v", err)
	}
}
