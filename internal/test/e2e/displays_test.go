//go:build linux && desktop

package e2e

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestARingShowsOnItsOwnDisplayWhileAnotherIsStalled(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	display := d.StartDisplay("-screen", "0", "1366x768x24")
	d.StartWindowManager()
	other := *d // the same user and spool, as through ssh -X
	other.StartDisplay("-screen", "0", "1366x768x24")
	other.StartWindowManager()

	first := d.Client().Ring(titled("first"))
	d.AwaitReady(1)
	desk.Must(t, display.Process.Signal(syscall.SIGSTOP))
	second := other.Client().Ring(titled("second"))
	other.AwaitReady(2)
	other.Type("there")
	other.Key("Return")
	second.Expect("User answered: there")
	desk.Must(t, display.Process.Signal(syscall.SIGCONT))
	d.Answer("here")
	first.Expect("User answered: here")
	awaitEmptySpool(d)
}

func TestALiveAttachWinsOverTheFarMachinesOwnDisplay(t *testing.T) {
	t.Parallel()
	d, far := desk.New(t), desk.New(t)
	client := far.Client()
	before := client.Ring(titled("before"))
	far.AwaitReady(1)
	awaitSaid(d, startAttach(d, append([]string{"--program", d.Bin + "/ring-mcp", "env"}, far.Env...)...), "Attached", 1)
	d.Answer("moved")
	before.Expect("User answered: moved")
	after := client.Ring(titled("after"))
	d.Answer("direct")
	after.Expect("User answered: direct")
	if windows := far.WindowProcesses(); len(windows) > 0 {
		t.Errorf("the far machine has the windows %v", windows)
	}
}

func TestCallsThatMustNotWaitReturnWhileTheLinkIsDown(t *testing.T) {
	t.Parallel()
	d, far, attach := attached(t)
	far.setDown(true)
	awaitSaid(d, attach, "is down", 1)
	id := far.Run("ring-mcp", "ask", "--no-wait", "--message", "M")
	far.setDown(false)
	d.Answer("later")
	if got := far.Run("ring-mcp", "ask", "--collect", id); got != "later" {
		t.Errorf("collected %q", got)
	}
}

func TestTheCallLimitReachesAServerWhoseClientStripsVariables(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Setenv("RING_CALL_LIMIT_MS=1000")
	stripped := d.Connect(d.Command("sh", "-c", `env -i HOME="$HOME" PATH="$PATH" "$0"; true`, d.Bin+"/ring-mcp"), "sdk")
	mustContain(t, stripped.Ring(titled("T")).Text(), "still waiting")
}

func TestASpoolWithAVeryLongPathWorks(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Spool = d.Root + "/" + strings.Repeat("long", 40)
	desk.Must(t, os.Mkdir(d.Spool, 0o700))
	d.Setenv("RING_SPOOL_DIR=" + d.Spool)
	call := d.Client().Ring(titled("T"))
	d.Answer("fine")
	call.Expect("User answered: fine")
}
