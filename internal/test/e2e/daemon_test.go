//go:build linux && desktop

package e2e

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const plainRequest = `{"title": "Hi", "message": "There"}`

func expectStillWaiting(d *desk.Desk) {
	d.T.Helper()
	if requests, responses := d.Files("requests"), d.Files("responses"); len(requests) != 1 || len(responses) != 0 {
		d.T.Errorf("want the request left alone, got requests %q and responses %q", requests, responses)
	}
}

func TestClosingTheWindowDismissesEveryRing(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client, args := d.Client(), desk.Args{"title": "Hi", "message": "There"}
	calls := []*desk.Call{client.Ring(args), client.Ring(args)}
	d.AwaitTabs(2)
	d.Run("wmctrl", "-i", "-c", d.Window())
	for _, call := range calls {
		call.Expect("User dismissed the notification without answering.")
	}
	d.AwaitNoDaemon()
}

func TestAWindowClosedOnAnUnwritableSpoolComesBack(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	daemon := dropRequest(d, plainRequest)
	d.AwaitTabs(1)
	obstacle := d.Spool + "/responses/by-hand.json" // a folder in the file's way stops even root
	desk.Must(t, os.MkdirAll(obstacle+"/full", 0o700))
	closed := d.Window()
	d.Run("xprop", "-id", closed, "-f", "FIRST", "8s", "-set", "FIRST", "marked") // the next may have the same id
	d.Run("wmctrl", "-i", "-c", closed)
	d.Await("a new window", func() bool {
		mark, err := d.Command("xprop", "-name", "Ring", "FIRST").Output()
		return err == nil && !strings.Contains(string(mark), "marked")
	})
	desk.Must(t, os.RemoveAll(obstacle))
	d.Answer("second try")
	d.Await("an Enter to get past the guard", func() bool { // no file tells when this window has drawn
		d.PassGuard()
		d.Key("Return")
		return daemon.Exited()
	})
	code := daemon.ExitCode()
	if response, _ := os.ReadFile(obstacle); code != 0 || !strings.Contains(string(response), "second try") {
		t.Errorf("exit code %d, response %q", code, response)
	}
}

func TestASignalToTheWindowIsNoDismissal(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	first := dropRequest(d, plainRequest)
	d.AwaitTabs(1)
	first.Stop()
	d.Await("the next window", func() bool { return len(d.WindowProcesses()) == 1 })
	expectStillWaiting(d)
}

func TestACountdownEndsWhileTheDisplayIsFrozen(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	display := d.StartDisplay("-screen", "0", "1366x768x24")
	client := d.Client()
	first := client.Ring(desk.Args{"title": "Hi", "message": "There"})
	d.AwaitTabs(1)
	desk.Must(t, display.Process.Signal(syscall.SIGSTOP))
	client.Ring(desk.Args{"title": "Quick", "message": "It will not wait.", "timeoutMs": 1000}).
		Expect("Notification auto-dismissed after 1000ms with no response.")
	first.Cancel()
	d.AwaitNoDaemon()
	desk.Must(t, display.Process.Signal(syscall.SIGCONT))
}

func TestAHungWindowIsReplacedButNotOneOnAFrozenDisplay(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	args := desk.Args{"title": "Hi", "message": "There"}
	frozen := d.StartDisplay("-screen", "0", "1366x768x24")
	onFrozen := d.Client()
	onFrozen.Ring(args)
	d.AwaitTabs(1)
	waiting := d.WindowProcesses()[0]
	d.StartDisplay("-screen", "0", "1366x768x24")
	onLive := d.Client()
	onLive.Ring(args)
	d.AwaitTabs(2)
	hung := slices.DeleteFunc(d.WindowProcesses(), func(pid int) bool { return pid == waiting })[0]

	desk.Must(t, frozen.Process.Signal(syscall.SIGSTOP))
	onFrozen.Ring(args)
	d.Await("the request", func() bool { return len(d.Files("requests")) == 3 })
	desk.Must(t, syscall.Kill(hung, syscall.SIGSTOP))
	onLive.Ring(args)
	d.Await("the hung window's end", func() bool { return !slices.Contains(d.WindowProcesses(), hung) })
	d.Await("the new window to show the ring", func() bool { return len(d.Files("tabs")) >= 3 && len(d.WindowProcesses()) == 2 })
	desk.Must(t, frozen.Process.Signal(syscall.SIGCONT))
	d.AwaitTabs(4)
	if !slices.Contains(d.WindowProcesses(), waiting) {
		t.Error("the window on the frozen display was ended")
	}
}

func TestAWindowThatCannotOpenSaysWhy(t *testing.T) {
	t.Parallel()
	for setting, reason := range map[string]string{
		"DISPLAY=":         "there is no display",
		"DISPLAY=nonsense": "the display DISPLAY=nonsense cannot be used",
	} {
		t.Run(setting, func(t *testing.T) {
			t.Parallel()
			d := desk.Headless(t)
			d.StartDisplay("-screen", "0", "1366x768x24")
			d.Setenv(setting)
			daemon := dropRequest(d, plainRequest)
			if code := daemon.ExitCode(); code != 1 || !strings.Contains("\n"+daemon.Err.String(), "\nring-mcp-ui: "+reason) {
				t.Errorf("exit code %d, stderr:\n%s", code, &daemon.Err)
			}
			d.AwaitNoDaemon()
			mustContain(t, d.Run("cat", d.Spool+"/responses/by-hand.json"), `"status":"not-shown"`, reason)
			if check := d.Start(d.Command("ring-mcp-ui", "--check")); check.ExitCode() != 1 || strings.Contains(check.Out.String(), "display: ok") {
				t.Errorf("--check printed %q", &check.Out)
			}
		})
	}
}

func TestASpareWindowExitsQuietly(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("ring-mcp-ui") // nothing waits
	dropRequest(d, plainRequest)
	d.AwaitTabs(1)
	second := d.Start(d.Command("ring-mcp-ui", "--daemon"))
	if code := second.ExitCode(); code != 0 || strings.Contains(second.Err.String(), "ring-mcp-ui:") {
		t.Errorf("exit code %d, stderr:\n%s", code, &second.Err)
	}
	expectStillWaiting(d)
}

// settingsPortal stands in for the desktop's own, which needs a whole session.
type settingsPortal struct{ schemes chan uint32 }

func (p settingsPortal) Read(_, _ string) (dbus.Variant, *dbus.Error) {
	return dbus.MakeVariant(dbus.MakeVariant(<-p.schemes)), nil
}

func TestTheWindowFollowsTheColourScheme(t *testing.T) {
	t.Parallel()
	const path, settings, dark, light = "/org/freedesktop/portal/desktop", "org.freedesktop.portal.Settings", 1, 2
	d := desk.New(t)
	address := "unix:path=" + d.Root + "/run/bus"
	d.StartBus()
	bus, err := dbus.Connect(address)
	desk.Must(t, err)
	defer bus.Close()
	portal := settingsPortal{make(chan uint32, 1)}
	desk.Must(t, bus.Export(portal, path, settings))
	_, err = bus.RequestName("org.freedesktop.portal.Desktop", 0)
	desk.Must(t, err)

	dropRequest(d, plainRequest) // the window does not wait for a slow portal
	d.AwaitTabs(1)
	brightness := func() float64 {
		mean, err := strconv.ParseFloat(d.Run("import", "-window", d.Window(), "-format", "%[fx:mean]", "info:"), 64)
		desk.Must(t, err)
		return mean
	}
	portal.schemes <- light
	d.Await("a light window", func() bool { return brightness() > 0.7 })
	portal.schemes <- dark
	desk.Must(t, bus.Emit(path, settings+".SettingChanged", "org.freedesktop.appearance", "color-scheme", dbus.MakeVariant(uint32(dark))))
	d.Await("a dark window", func() bool { return brightness() < 0.3 })
}

func TestAWindowThatSleptThroughItsDaemonsEndDoesNotUndoNewerTyping(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	call := d.Client().Ring(titled("T"))
	writeDraft(d, 1, "do")
	stalled, stalledWindow := d.WindowProcesses()[0], d.Window()
	desk.Must(t, syscall.Kill(stalled, syscall.SIGSTOP))
	desk.Must(t, syscall.Kill(d.Daemons()[0], syscall.SIGKILL))
	d.Await("a second window", func() bool { return len(d.Windows()) == 2 })
	d.Run("ring-mcp", "show")
	d.Await("it to have the focus", func() bool {
		printed, _ := d.Command("xdotool", "getwindowfocus").Output()
		focused := strings.TrimSpace(string(printed))
		return focused != stalledWindow && slices.Contains(d.Windows(), focused)
	})
	d.PassGuard()
	d.Type(" not")
	awaitKeptDraft(d, "do not")

	desk.Must(t, syscall.Kill(stalled, syscall.SIGCONT))
	d.Await("one window to go", func() bool { return len(d.WindowProcesses()) == 1 })
	d.Run("ring-mcp", "show")
	d.Answer(" deploy")
	call.Expect("User answered: do not deploy")
}
