//go:build linux && desktop

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestRequestDroppedInByHand(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	daemon := d.Start(d.Command("ring-mcp-ui", "--daemon"))
	d.Await("the daemon", func() bool {
		_, err := os.Stat(d.Spool + "/serving.lock")
		return err == nil
	})
	response := func(name string) string {
		var data []byte
		d.Await("a response", func() bool {
			data, _ = os.ReadFile(d.Spool + "/responses/" + name)
			return len(data) > 0
		})
		return string(data)
	}
	d.Run("sh", "-c", `echo '{"title":"Hi"}' > "$0/requests/bad.json"`, d.Spool)
	mustContain(t, response("bad.json"), `"status":"error"`, "message must be")

	d.Run("sh", "-c", `echo '{"title":"Hi","message":"There"}' > "$0/requests/my ring.json"`, d.Spool)
	d.Answer("hello")
	const want = `{"version":1,"status":"answered","text":"hello","result":"User answered: hello"}`
	if got := strings.TrimSpace(response("my ring.json")); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if code := daemon.ExitCode(); code != 0 {
		t.Errorf("exit code %d: %s", code, &daemon.Err)
	}
}
