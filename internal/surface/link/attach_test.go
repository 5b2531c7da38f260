//go:build linux

package link

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestMain(m *testing.M) { desk.Main(m) }

// A pair is two machines with the real attach and relay between them. The
// desktop is snoozed, so that its rings wait for `ring-mcp answer` with no display.
type pair struct {
	desktop, far *desk.Desk
	attach       *desk.Process
}

func attached(t *testing.T) pair {
	t.Parallel()
	p := pair{desktop: desk.Bare(t), far: desk.Bare(t)}
	p.desktop.Run("ring-mcp", "snooze")
	// The link can be made only while the gate's file is missing.
	args := []string{"attach", "--name", "box", "--program", p.far.Bin + "/ring-mcp", "sh", "-c", `[ ! -e "$0" ] && exec env "$@"`, p.gate()}
	p.attach = p.desktop.Start(p.desktop.Command("ring-mcp", append(args, p.far.Env...)...))
	p.awaitSaid("Attached to box")
	return p
}

func (p pair) gate() string { return p.desktop.Root + "/closed" }

func (p pair) awaitSaid(text string) {
	p.desktop.T.Helper()
	p.desktop.Await(text, func() bool { return strings.Contains(p.attach.Err.String(), text) })
}

func (p pair) answer(text string) {
	p.desktop.T.Helper()
	p.desktop.Run("ring-mcp", "answer", p.desktop.Listed(1)[0], "--text", text)
}

func TestARingCrossesWithItsFileAndItsAnswerComesBack(t *testing.T) {
	p := attached(t)
	log := strings.Repeat("a line of the log\n", 1000)
	desk.Must(t, os.WriteFile(p.far.Project+"/build.log", []byte(log), 0o600))
	call := p.far.Client().Ring(desk.Titled("T", "attachments", []string{"build.log"}))
	id := p.desktop.Listed(1)[0]
	desk.MustContain(t, p.desktop.Run("ring-mcp", "list"), "box")
	if copied, err := os.ReadFile(p.desktop.Spool + "/attachments/" + id + ".d/0"); string(copied) != log {
		t.Errorf("%d bytes of the file came: %v", len(copied), err)
	}
	p.answer("née 铃")
	call.Expect("User answered: née 铃")
}

func TestACancelOrADeathOnTheFarSideClosesTheTab(t *testing.T) {
	p := attached(t)
	client := p.far.Client()
	call := client.Ring(desk.Titled("Cancelled"))
	p.desktop.Listed(1)
	call.Cancel()
	p.desktop.Listed(0)

	client.Ring(desk.Titled("Killed"))
	p.desktop.Listed(1)
	client.Kill()
	p.desktop.Listed(0)
}

func TestWhatHappensDuringABreakArrivesOnce(t *testing.T) {
	p := attached(t)
	client := p.far.Client()
	before := client.Ring(desk.Titled("Before"))
	p.far.AwaitTabs(1)
	desk.Must(t, os.WriteFile(p.gate(), nil, 0o600))
	desk.Must(t, syscall.Kill(p.far.Running("relay")[0], syscall.SIGKILL))
	p.awaitSaid("is down")
	p.answer("during the break")
	during := client.Ring(desk.Titled("During"))
	p.far.Listed(2)

	desk.Must(t, os.Remove(p.gate()))
	before.Expect("User answered: during the break")
	p.answer("after it")
	during.Expect("User answered: after it")
	p.desktop.AwaitNoDaemon()
	if n := strings.Count(p.desktop.Run("ring-mcp", "history", "--json"), `"title"`); n != 2 {
		t.Errorf("the desktop saw %d rings, want 2", n)
	}
}

func TestAfterACleanStopFarRingsWaitNoLonger(t *testing.T) {
	p := attached(t)
	call := p.far.Client().Ring(desk.Titled("T"))
	p.far.AwaitTabs(1)
	p.attach.Stop()
	desk.MustContain(t, call.Text(), "no answer will come")
	p.desktop.Listed(0)
}

func TestAttachGivesOneRemedy(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	otherRelay := fmt.Sprintf(`echo '%s{"kind":"hello","protocol":%d,"release":"0.1"}'; trap '' TERM; cat >/dev/null; echo 'no reply' >&2`, relayMark, protocol-1)
	for want, args := range map[string][]string{
		"same release":      {"sh", "-c", otherRelay},
		"own spool":         {"env", "PATH=" + d.Bin},
		"pass input on":     {"sh", "-c", `: | exec "$0/$@"`, d.Bin},
		"its full path":     {"no-such-transport"},
		"needs the command": nil,
	} {
		out, err := d.Command("ring-mcp", append([]string{"attach"}, args...)...).CombinedOutput()
		if err == nil || !strings.Contains(string(out), want) || strings.Count(string(out), "\n") != 1 {
			t.Errorf("want one line with %q, got %v and %q", want, err, out)
		}
	}
}
