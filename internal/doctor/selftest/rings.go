package selftest

import (
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// message makes the window load the system's fonts for emoji and Chinese.
const message = "Ring is **testing itself** 🔔 铃. Please leave the keyboard and the mouse alone."

const (
	answered = "User answered: "
	noReply  = "the server does not reply"
)

// call calls the tool in the background.
func (r *rig) call(arguments map[string]any) {
	results := make(chan string, 1)
	r.results, r.result = results, nil
	go func() {
		result, err := r.session.CallTool(r.ctx, &mcp.CallToolParams{Name: "ring", Arguments: arguments})
		if err != nil {
			results <- "the call failed: " + err.Error()
			return
		}
		results <- result.Content[0].(*mcp.TextContent).Text
	}()
}

// hasResult reports whether the latest call has ended.
func (r *rig) hasResult() bool {
	select {
	case result := <-r.results:
		r.result = &result
	default:
	}
	return r.result != nil
}

func (r *rig) awaitResult() { r.await(func() string { return unless(r.hasResult(), noReply) }) }

func (r *rig) expectOpen() {
	if r.hasResult() {
		end(failed, "the ring ended with %q", *r.result)
	}
}

// expectAnswer words the answer by itself, so that it does not share a fault with the server.
func (r *rig) expectAnswer() {
	want := answered + r.draft.Text
	if len(r.draft.Selected) > 0 {
		want = answered + "Selected: " + r.draft.Selected[0] + " | Note: " + r.draft.Text
	}
	require(*r.result == want, "the agent got %+q instead of %+q", *r.result, want)
}

// ring calls the tool, and returns once a new window has said that it shows the ring.
func (r *rig) ring(options ...string) {
	r.clearRings()
	arguments := map[string]any{"title": "Ring self-test", "message": message}
	if len(options) > 0 {
		arguments["options"] = options
	}
	r.draft = ring.Draft{}
	r.call(arguments)
	r.await(func() string {
		r.expectOpen()
		return unless(len(r.tabs()) > 0 && r.window() != 0, "no window has shown the ring")
	})
}

// clearRings dismisses what an earlier check has left open, shown or not, and waits for its window to go.
func (r *rig) clearRings() {
	requests, _ := fs.Glob(os.DirFS(filepath.Join(r.spool.Dir, "requests")), "*.json") // a missing folder holds no rings
	for _, name := range requests {
		id := strings.TrimSuffix(name, ".json")
		_, _ = r.run(launch.MainPath, "answer", id, "--dismiss") // it may be ending already
	}
	r.await(func() string {
		return unless(len(r.tabs()) == 0 && r.window() == 0, "the window stays after its last ring")
	})
}

// tabs returns the drafts of the rings that are on screen.
func (r *rig) tabs() []ring.Draft { return r.spool.Drafts() }

func (r *rig) savedDraft() ring.Draft { return append(r.tabs(), ring.Draft{})[0] }

// awaitDraft waits until the daemon has saved what was entered.
func (r *rig) awaitDraft() {
	r.await(func() string {
		r.expectOpen()
		saved := r.savedDraft()
		return unless(saved.Equal(r.draft), "the window holds %+q instead of %+q", saved, r.draft)
	})
}

func checkServer(r *rig) string {
	log, err := r.spool.AppendLog()
	must(err)
	defer log.Close()
	r.server = r.command(r.ctx, launch.MainPath)
	r.server.Stderr = log
	r.server.Dir = os.TempDir()
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	client := mcp.NewClient(&mcp.Implementation{Name: "ring-mcp doctor", Version: "1"}, nil)
	r.session, err = client.Connect(ctx, &mcp.CommandTransport{Command: r.server, TerminateDuration: patience}, nil)
	must(err)
	return "the MCP server answers"
}

func checkTerminal(r *rig) string {
	r.ring()
	out := r.ringMCP("list", "--json")
	var rings []struct{ ID string }
	err := json.Unmarshal([]byte(out), &rings)
	require(err == nil && len(rings) == 1, "one ring is open, but `list` printed %s", out)
	r.draft.Text = exotic
	r.ringMCP("answer", rings[0].ID, "--text", exotic)
	r.awaitResult()
	r.expectAnswer()
	return "`list` and `answer` reach the daemon"
}

func checkDaemon(r *rig) string {
	pids := r.background()
	require(len(pids) >= 2, "no daemon is running")
	isTied := func(pid int) bool { return launch.IsTied(pid, r.server.Process.Pid) }
	r.await(func() string {
		return unless(!slices.ContainsFunc(pids, isTied), "it or the window would be ended along with the server")
	})
	return "it and the window would outlive a client that ends its server by force"
}

func checkExit(r *rig) string {
	r.clearRings()
	hungUp := time.Now()
	_ = r.session.Close() // which ends the server by force once patience has run out
	require(time.Since(hungUp) < patience, "the server stays after its client has gone")
	r.await(func() string { return unless(len(r.background()) == 0, "the daemon stays with no ring open") })
	return "nothing of the server, the daemon or the window is left"
}
