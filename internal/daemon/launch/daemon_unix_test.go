//go:build unix

package launch

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// TestMain lets this program stand in for ring-mcp, which Daemon takes it for.
func TestMain(m *testing.M) {
	if os.Args[len(os.Args)-1] != "daemon" {
		m.Run()
	} else if err := serveOneSurface(); err != nil {
		fmt.Fprintln(os.Stderr, "ring-mcp:", err)
		os.Exit(1)
	}
}

// started is what a daemon was started with.
type started struct {
	IsDetached bool
	Folder     string
	Env        []string
}

func serveOneSurface() error {
	folder, _ := os.Getwd()
	spool, err := ipc.Open()
	if err != nil {
		return err
	}
	inbox, err := spool.Serve()
	if err != nil {
		return err
	}
	defer inbox.Close()
	return json.NewEncoder(<-inbox.Connections()).Encode(started{!IsTied(os.Getpid(), os.Getppid()), folder, os.Environ()})
}

func newSpool(t *testing.T) *ipc.Spool {
	scratch.Home(t)
	for _, sandbox := range []string{"SANDBOX_RUNTIME", "CODEX_SANDBOX", "CODEX_THREAD_ID"} {
		t.Setenv(sandbox, "")
	}
	spool, err := ipc.Open()
	if err != nil {
		t.Fatal(err)
	}
	return spool
}

func TestADaemonStartsDetachedAndWithoutSecrets(t *testing.T) {
	spool := newSpool(t)
	t.Setenv("API_KEY", "hunter2")
	if err := DaemonWithWindow(spool, ring.Display{}); err != nil || !spool.Served() { // there is no window's program here
		t.Fatalf("no daemon serves: %v", err)
	}
	defer spool.AwaitUnserved()
	conn, err := spool.Dial()
	for err != nil && spool.Served() { // it listens just after it takes its lock
		conn, err = spool.Dial()
	}
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	var got started
	if err := json.NewDecoder(conn).Decode(&got); err != nil {
		t.Fatal(err)
	}
	if got.Folder != "/" || slices.Contains(got.Env, "API_KEY=hunter2") || !got.IsDetached {
		t.Errorf("it was started with %+v", got)
	}
}

func TestADaemonThatCannotServeIsQuoted(t *testing.T) {
	spool := newSpool(t)
	if err := os.Symlink("/no/such/folder/lock", spool.Dir+"/daemon.lock"); err != nil {
		t.Fatal(err)
	}
	if err := Daemon(spool, ring.Display{}); err == nil || !strings.Contains(err.Error(), "exit status 1") || !strings.Contains(err.Error(), "daemon.lock") {
		t.Errorf("got %v", err)
	}
}

func TestASandboxStartsNoDaemonForEveryone(t *testing.T) {
	spool := newSpool(t)
	t.Setenv("CODEX_SANDBOX", "seatbelt")
	if err := Daemon(spool, ring.Display{}); err == nil || !strings.Contains(err.Error(), "Codex's sandbox") || spool.Served() {
		t.Errorf("got %v", err)
	}
}
