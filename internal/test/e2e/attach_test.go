//go:build linux && desktop

package e2e

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func startAttach(d *desk.Desk, args ...string) *desk.Process {
	cmd := d.Command("ring-mcp", append([]string{"attach"}, args...)...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // as a terminal's foreground job
	return d.Start(cmd)
}

func awaitSaid(d *desk.Desk, attach *desk.Process, text string, times int) {
	d.T.Helper()
	d.Await(text, func() bool { return strings.Count(attach.Err.String(), text) >= times || attach.Exited() })
	mustContain(d.T, attach.Err.String(), text)
}

func attached(t *testing.T) (*desk.Desk, *farMachine, *desk.Process) {
	t.Helper()
	d, far := desk.New(t), newFarMachine(t)
	attach := startAttach(d, far.ssh...)
	awaitSaid(d, attach, "Attached to build-box", 1)
	return d, far, attach
}

func TestFarRingsBehaveAsLocalOnes(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	client := far.Client()
	call := client.Ring(titled("T"))
	d.Answer("from the desktop")
	call.Expect("User answered: from the desktop")
	awaitHistory(d, "build-box · shop-api · Claude Code")
	client.Ring(titled("T", "timeoutMs", 1000)).Expect("Notification auto-dismissed after 1000ms with no response.")
	awaitNoTabs := func() {
		far.AwaitTabs(0)
		d.AwaitNoDaemon()
	}
	awaitNoTabs()

	drafted, untouched := client.Ring(titled("Drafted")), client.Ring(titled("Untouched"))
	writeDraft(d, 2, "half")
	drafted.Cancel()
	untouched.Cancel()
	d.Answer(" and the rest")
	expectLateAnswerOnce(d, client, "Drafted", "User answered: half and the rest")
	awaitNoTabs()

	client.Ring(titled("Orphan"))
	writeDraft(d, 1, "for nobody")
	client.Kill()
	awaitNoTabs()
	awaitHistory(d, "Unsent draft: for nobody")
}

func TestBrokenLinkLosesNothing(t *testing.T) {
	t.Parallel()
	d, far, attach := attached(t)
	client, doomed := far.Client(), far.Client()
	answered, drafted := client.Ring(titled("answered")), client.Ring(titled("drafted"))
	far.AwaitTabs(2)
	doomed.Ring(titled("doomed"))
	far.AwaitTabs(3)

	far.setDown(true)
	awaitSaid(d, attach, "is down", 1)
	doomed.Kill()
	made := client.Ring(titled("made meanwhile"))
	client.Ring(titled("never seen", "timeoutMs", 1000)).Expect("Notification auto-dismissed after 1000ms with no response.")
	writeDraft(d, 3, "during the break")
	d.Key("Return")
	writeDraft(d, 2, "begun")

	far.setDown(false)
	answered.Expect("User answered: during the break")
	awaitHistory(d, "doomed")
	writeFinish := func(tabs int, text string) {
		d.AwaitReady(tabs)
		d.Type(text)
		d.Key("Return")
	}
	writeFinish(2, " and finished")
	drafted.Expect("User answered: begun and finished")
	writeFinish(1, "once")
	made.Expect("User answered: once")
	d.AwaitNoDaemon()
	if n := strings.Count(d.Run("ring-mcp", "history", "--json"), `"title"`); n != 4 {
		t.Errorf("the desktop saw %d rings, want 4", n)
	}
}

func TestAnAnswerThatABreakMadeLateIsToldOf(t *testing.T) {
	t.Parallel()
	d, far := desk.New(t), newFarMachine(t)
	dunst := d.StartNotifications()
	attach := startAttach(d, far.ssh...)
	awaitSaid(d, attach, "Attached to", 1)
	client := far.Client()
	client.Ring(titled("Doomed"))
	far.AwaitTabs(1)
	far.setDown(true)
	awaitSaid(d, attach, "is down", 1)
	client.Kill()
	far.AwaitTabs(0)
	d.Answer("for nobody")
	d.AwaitTabs(0)
	far.setDown(false)
	d.Await("a notification", func() bool { return strings.Contains(dunst.Out.String(), "Not sent: Doomed") })
}

func TestDoctorShowsBothSidesOfTheLink(t *testing.T) {
	t.Parallel()
	d, far, attach := attached(t)
	report := func(d *desk.Desk) string {
		out, _ := d.Command("ring-mcp", "doctor").Output() // the desktop has no audio, so it fails
		return string(out)
	}
	far.Run("ring-mcp", "setup")
	mustContain(t, far.Run("ring-mcp", "doctor"), "go to an attached desktop")
	mustContain(t, report(d), "rings from build-box come to this desktop")
	far.setDown(true)
	awaitSaid(d, attach, "is down", 1)
	mustContain(t, report(d), "the link to build-box is down")
	far.Await("the far side to notice", func() bool { return strings.Contains(report(far.Desk), "the link to the desktop is down") })
}

func TestSilentLinkIsReplaced(t *testing.T) {
	t.Parallel()
	d, far, attach := attached(t)
	call := far.Client().Ring(titled("T"))
	writeDraft(d, 1, "patient")
	far.goSilent(true) // the old relay lives on
	awaitSaid(d, attach, "Attached to", 2)
	if strings.Count(attach.Err.String(), "is down") != 1 {
		t.Errorf("the new relay did not take over at once:\n%s", &attach.Err)
	}
	far.goSilent(false)
	d.Key("Return")
	awaitSaid(d, attach, "nothing was heard", 1)
	call.Expect("User answered: patient")
}

func TestCleanStopSendsFarRingsToTheFallback(t *testing.T) {
	t.Parallel()
	d, far, attach := attached(t)
	client := far.Client()
	call := client.Ring(titled("T"))
	far.AwaitTabs(1)
	desk.Must(t, syscall.Kill(-attach.Process.Pid, syscall.SIGINT)) // Ctrl-C reaches ssh too
	if code := attach.ExitCode(); code != 0 {
		t.Errorf("exit code %d: %s", code, &attach.Err)
	}
	mustContain(t, call.Text(), "no answer will come", "ring-mcp attach")
	mustContain(t, client.Ring(titled("T")).Text(), "no answer will come")
	awaitEmptySpool(d)
}

// startGatedAttach lets only the first connection through, and the one after stopThroughGate.
func startGatedAttach(d *desk.Desk, far *farMachine) *desk.Process {
	gate := `mkdir "$0/gate" 2>/dev/null && exec "$@"`
	attach := startAttach(d, append([]string{"sh", "-c", gate, d.Root}, far.ssh...)...)
	awaitSaid(d, attach, "Attached to", 1)
	return attach
}

func stopThroughGate(d *desk.Desk, attach *desk.Process) {
	awaitSaid(d, attach, "Trying again in 2s", 1)
	desk.Must(d.T, os.Remove(d.Root+"/gate"))
	desk.Must(d.T, attach.Process.Signal(syscall.SIGINT))
}

func TestStopDuringABreakStillDeliversAndEndsTheLease(t *testing.T) {
	t.Parallel()
	d, far := desk.New(t), newFarMachine(t)
	attach := startGatedAttach(d, far)
	client := far.Client()
	answered, open := client.Ring(titled("answered")), client.Ring(titled("open"))
	writeDraft(d, 2, "in the break")
	far.goSilent(true)
	awaitSaid(d, attach, "is down", 1)
	d.Key("Return")
	d.AwaitTabs(1)
	stopThroughGate(d, attach)
	answered.Expect("User answered: in the break")
	mustContain(t, open.Text(), "no answer will come")
}

func TestStopDuringABreakStillTellsOfALateAnswer(t *testing.T) {
	t.Parallel()
	d, far := desk.New(t), newFarMachine(t)
	dunst := d.StartNotifications()
	attach := startGatedAttach(d, far)
	client := far.Client()
	client.Ring(titled("Doomed"))
	writeDraft(d, 1, "for nobody")
	far.goSilent(true)
	awaitSaid(d, attach, "is down", 1)
	client.Kill()
	far.AwaitTabs(0)
	d.Key("Return")
	d.AwaitTabs(0)
	stopThroughGate(d, attach)
	d.Await("a notification", func() bool { return strings.Contains(dunst.Out.String(), "Not sent: Doomed") })
}

func TestFarRingTimesOutDuringALongBreak(t *testing.T) {
	t.Parallel()
	_, far, attach := attached(t)
	call := far.Client().Ring(titled("T", "timeoutMs", 10000))
	far.AwaitTabs(1)
	attach.Kill()
	call.Expect("Notification auto-dismissed after 10000ms with no response.")
}

func TestExpiredLeaseSendsFarRingsToTheFallback(t *testing.T) {
	t.Parallel()
	d, far, attach := attached(t)
	far.Await("the relay", func() bool { return len(far.Running("relay")) == 1 })
	attach.Kill()
	far.Await("the relay to exit", func() bool { return len(far.Running("relay")) == 0 })
	call := far.Client().Ring(titled("T"))
	far.Await("the ring to be listed", func() bool { return strings.Contains(far.Run("ring-mcp", "list"), "  T  ") })
	far.Run("touch", "-d", "25 hours ago", far.Spool+"/lease.json")
	mustContain(t, call.Text(), "no answer will come")
	d.AwaitNoDaemon()
}

func TestAttachNamesTheRemedy(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	for want, args := range map[string][]string{
		"add --program":    append([]string{"--program", "ring-mcp-elsewhere", "--"}, far.ssh...),
		"the login failed": append(far.ssh[:3:3], "stranger"),
		"another attach":   far.ssh,
		"no command -t":    {"ssh", "-tt", "-F", far.ssh[2], "build-box"},
	} {
		attach := startAttach(d, args...)
		if attach.ExitCode() == 0 {
			t.Errorf("%q succeeded", args)
		}
		mustContain(t, attach.Err.String(), want)
	}
}

func TestSeveralHostsAtOnce(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	other := desk.Headless(t)
	awaitSaid(d, startAttach(d, append([]string{"--name", "dev", "--program", d.Bin + "/ring-mcp", "env"}, other.Env...)...), "Attached to dev", 1)
	first := far.Client().Ring(titled("T", "options", []string{"far"}))
	d.AwaitTabs(1)
	second := other.Client().Ring(titled("T", "options", []string{"other"}))
	for open := 2; open > 0; open-- {
		d.AwaitReady(open)
		d.Key("1", "Return")
	}
	first.Expect("User answered: Selected: far")
	second.Expect("User answered: Selected: other")
}

func TestFarSideIsNotTrusted(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	local := d.Client().Ring(titled("local secret"))
	d.AwaitTabs(1)
	localID := ringID(t, d.Files("requests")[0])["id"]

	script := `ring-mcp-relay {"kind":"hello","protocol":2}` + "\n"
	for _, kind := range []string{"cancelled", "closed", "shown", "ended"} {
		script += fmt.Sprintf(`ring-mcp-relay {"kind":%q,"id":%q,"outcome":{"status":"answered"}}`+"\n", kind, localID)
	}
	for i := range 101 {
		script += fmt.Sprintf(`ring-mcp-relay {"kind":"opened","id":"../../%d","request":{"title":"T","message":"M","origin":{"host":""},"owner":"../x"}}`+"\n", i)
	}
	desk.Must(t, os.WriteFile(d.Root+"/script", []byte(script), 0o600))
	startAttach(d, "--name", "far", "sh", "-c", `cat "$0/script"; exec cat 3>&1 >"$0/heard"`, d.Root)
	d.AwaitTabs(1 + 100)
	for _, path := range d.Files("requests") {
		if request, _ := os.ReadFile(path); strings.Contains(string(request), `"host":"far"`) == strings.Contains(path, localID.(string)) {
			t.Fatalf("%s has the wrong host: %s", path, request)
		}
	}
	d.AwaitReady(101)
	d.Run("wmctrl", "-i", "-c", d.Window())
	local.Expect(wasDismissed)
	var heard []byte
	d.Await("every outcome", func() bool {
		heard, _ = os.ReadFile(d.Root + "/heard")
		return strings.Count(string(heard), `"ended"`) == 101
	})
	mustContain(t, string(heard), "100 tabs open")
	for _, secret := range []string{localID.(string), "local secret", d.Root} {
		if strings.Contains(string(heard), secret) {
			t.Errorf("the far side heard %q", secret)
		}
	}
}
