package ipc

import (
	"io"
	"os"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestCopiesLastAsLongAsTheirRing(t *testing.T) {
	spool := newSpool(t)
	long := time.Now().Add(-2 * tempLife)
	for _, id := range []string{"..", "never posted"} {
		attached := []ring.Attachment{{Name: "/etc/hostname", Size: 4, Copied: 4, Content: []byte("copy")}}
		must(t, spool.Post(id, ring.Request{Question: ring.Question{Title: "T", Message: "M"}, Attachments: attached}))
		must(t, os.Chtimes(spool.copiesOf(id), long, long))
		if attached[0].Content != nil {
			t.Error("the asker would hold the content while it waits")
		}
	}
	spool.remove("never posted", requests)

	d := serve(t, spool)
	d.expect(Arrived, "..")
	file, err := spool.OpenAttachment("..", 0)
	must(t, err)
	if content, _ := io.ReadAll(file); string(content) != "copy" {
		t.Errorf("the copy holds %q", content)
	}
	must(t, file.Close())
	must(t, d.Finish("..", ring.Outcome{Status: ring.Dismissed}))
	if left, err := os.ReadDir(spool.path(attachments)); err != nil || len(left) > 0 {
		t.Errorf("left: %v, %v", left, err)
	}
}
