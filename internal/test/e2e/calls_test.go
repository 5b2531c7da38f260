//go:build linux && desktop

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const (
	wasDismissed = "User dismissed the notification without answering."
	initLine     = `{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2024-11-05","capabilities":{},"clientInfo":{"name":"printf","version":"1"}}}`
)

func awaitEmptySpool(d *desk.Desk) {
	d.T.Helper()
	d.AwaitNoDaemon()
	d.Await("an empty spool", func() bool { return len(d.Files("*")) == 0 })
}

func TestPipedCallsAreAnsweredOutOfOrder(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	lines := []string{initLine}
	for id := 1; id <= 3; id++ {
		lines = append(lines, fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"ring","arguments":{"title":"T%[1]d","message":"M"}}}`, id))
	}
	pipe := d.Start(d.Command("sh", append([]string{"-c", `printf '%s\n' "$@" | "$0"`, d.Bin + "/ring-mcp"}, lines...)...))

	d.AwaitReady(3)
	d.Key("Tab")
	for i, text := range []string{"second", "third", "first"} {
		d.AwaitReady(3 - i)
		d.Type(text)
		d.Key("Return")
	}
	if code := pipe.ExitCode(); code != 0 {
		t.Errorf("exit code %d: %s", code, &pipe.Err)
	}
	var got []string
	for _, line := range strings.Split(strings.TrimSpace(pipe.Out.String()), "\n")[1:] {
		id, reply := desk.ParseReply(line)
		got = append(got, fmt.Sprint(id, reply.Texts))
	}
	if want := []string{"2 [User answered: second]", "3 [User answered: third]", "1 [User answered: first]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	awaitEmptySpool(d)
}

func TestTimeoutIsAnOrdinaryResult(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client("RING_TIMEOUT_MS=1200")
	forever := client.Ring(titled("forever", "timeoutMs", 0))
	given, fromEnv := client.Ring(titled("given", "timeoutMs", 1000)), client.Ring(titled("default"))
	given.Expect("Notification auto-dismissed after 1000ms with no response.")
	fromEnv.Expect("Notification auto-dismissed after 1200ms with no response.")
	d.AwaitReady(1)
	d.Key("Escape")
	forever.Expect(wasDismissed)
	awaitEmptySpool(d)
}

func TestTwoServersShareOneDaemon(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	one, two := d.Client(), d.Client()
	calls := map[string]*desk.Call{
		"User answered: Selected: one": one.Ring(titled("T", "options", []string{"one"})),
		"User answered: Selected: two": two.Ring(titled("T", "options", []string{"two"})),
	}
	d.AwaitTabs(2)
	d.Await("one daemon", func() bool { return len(d.Daemons()) == 1 })
	for open := 2; open > 0; open-- {
		d.AwaitReady(open)
		d.Key("1", "Return")
	}
	for want, call := range calls {
		call.Expect(want)
	}
	awaitEmptySpool(d)
}

func TestDaemonIsDetachedAndHasNoSecrets(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	first, second := d.Client("ANTHROPIC_API_KEY=secret", "RING_TOKEN=secret"), d.Client()
	first.Ring(titled("first"))
	d.AwaitTabs(1)
	daemon := d.Daemons()[0]
	if environ, _ := os.ReadFile(fmt.Sprintf("/proc/%d/environ", daemon)); strings.Contains(string(environ), "secret") {
		t.Errorf("the daemon has the client's secrets: %q", environ)
	}
	if dir, _ := os.Readlink(fmt.Sprintf("/proc/%d/cwd", daemon)); dir != "/" {
		t.Errorf("the daemon runs in %s", dir)
	}
	if group, _ := syscall.Getpgid(daemon); group != daemon {
		t.Error("the daemon shares the client's process group")
	}
	for _, path := range append(d.Files("*"), d.Spool, filepath.Join(d.Spool, "daemon.log")) {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s is not private: %v", path, err)
		}
	}

	call := second.Ring(titled("second"))
	d.AwaitTabs(2)
	first.Kill()
	d.AwaitTabs(1)
	if !slices.Equal(d.Daemons(), []int{daemon}) {
		t.Error("the daemon did not outlive the server that started it")
	}
	d.Answer("still here")
	call.Expect("User answered: still here")
}

func TestStrippedEnvironmentStillReachesTheWindow(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	plain := d.Client()
	// The shell stays as the parent, like a client that passes only a few variables on.
	stripped := d.Connect(d.Command("sh", "-c", `env -i HOME="$HOME" PATH="$PATH" "$0"; true`, d.Bin+"/ring-mcp"), "sdk")
	call := stripped.Ring(titled("stripped"))
	d.AwaitTabs(1)
	plain.Ring(titled("plain"))
	d.AwaitReady(2)
	d.Key("Escape")
	call.Expect(wasDismissed)

	d.Setenv("RING_SPOOL_DIR=" + d.Root + "/other")
	emptied := d.Connect(d.Command("sh", "-c", `DISPLAY= "$0"; true`, d.Bin+"/ring-mcp"), "sdk")
	mustContain(t, emptied.Ring(titled("empty")).Text(), "no answer will come")
}

func TestHelpAndVersion(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	for _, program := range []string{"ring-mcp", "ring-mcp-ui"} {
		mustContain(t, d.Run(program, "--help"), "Usage", "--version")
		mustContain(t, d.Run(program, "--version"), program, "dev")
	}
	desk.Must(t, os.Symlink(d.Bin+"/ring-mcp", d.Root+"/ring-mcp-setup"))
	mustContain(t, d.Run(d.Root+"/ring-mcp-setup", "--version"), "dev")
}
