//go:build linux

package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestHistoryIsFilteredAndShowsARingWhole(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	d.Run("ring-mcp", "snooze") // so that rings wait with no display
	long := strings.Repeat("word ", 100) + "\nthe end"
	var id string
	for _, project := range []string{"web", "api", "web", "api"} {
		d.Setenv("CLAUDE_PROJECT_DIR=/src/" + project)
		id = d.Run("ring-mcp", "ask", "--no-wait", "--timeout", "7d", "--message", long, "--option", "ship")
		desk.MustContain(t, d.Run("ring-mcp", "list"), id)
		d.Run("ring-mcp", "answer", id, "--option", "ship")
	}
	for args, want := range map[string]string{"-n 3": "[{{api}} {{web}} {{api}}]", "--project WEB": "[{{web}} {{web}}]", "--project /src/web/ -n 1": "[{{web}}]"} {
		var entries []struct{ Origin struct{ Project string } }
		desk.Must(t, json.Unmarshal([]byte(d.Run("ring-mcp", strings.Fields("history --json "+args)...)), &entries))
		if got := fmt.Sprint(entries); got != want {
			t.Errorf("%s lists %s", args, got)
		}
	}
	desk.MustContain(t, d.Run("ring-mcp", "history", "-n", "1"), id[:8])
	desk.MustContain(t, d.Run("ring-mcp", "history", "show", id[:8]), id, strings.Repeat("word ", 100), "the end", "1. ship", "Selected: ship")
	d.MustFail("no ring with the id", "history", "show", "unknown")
	d.MustFail("-n must be 1 or more", "history", "-n", "0")
}
