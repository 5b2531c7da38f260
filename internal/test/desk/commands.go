//go:build linux

package desk

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

// MustContain fails the test for each part that the text lacks.
func MustContain(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// MustFail runs a command of ring-mcp that must fail, and say that.
func (d *Desk) MustFail(want string, args ...string) {
	d.T.Helper()
	out, err := d.Command("ring-mcp", args...).CombinedOutput()
	if err == nil {
		d.T.Fatalf("%q succeeded: %s", args, out)
	}
	MustContain(d.T, string(out), want)
}

// Listed waits until n rings are open, and returns their ids.
func (d *Desk) Listed(n int) (ids []string) {
	d.T.Helper()
	var rings []struct{ ID string }
	d.Await("the list", func() bool {
		Must(d.T, json.Unmarshal([]byte(d.Run("ring-mcp", "list", "--json")), &rings))
		return len(rings) == n
	})
	for _, r := range rings {
		ids = append(ids, r.ID)
	}
	return ids
}

// WithUI gives the desk a ring-mcp whose ring-mcp-ui is that file's content.
func (d *Desk) WithUI(content []byte) {
	bin := d.Root + "/bin"
	Must(d.T, os.Mkdir(bin, 0o755))
	// Another process writes them, since a file that this one has open cannot be run.
	d.Run("cp", d.Bin+"/ring-mcp", bin)
	if content != nil {
		Must(d.T, os.WriteFile(d.Root+"/ui", content, 0o755))
		d.Run("cp", d.Root+"/ui", bin+"/ring-mcp-ui")
	}
	d.Bin = bin
}

// StartAsk starts `ring-mcp ask` with that input.
func (d *Desk) StartAsk(stdin string, args ...string) *Process {
	cmd := d.Command("ring-mcp", append([]string{"ask"}, args...)...)
	cmd.Stdin = strings.NewReader(stdin)
	return d.Start(cmd)
}
