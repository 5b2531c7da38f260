//go:build linux && desktop

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// killWindow is kill -9, and waits for the next window.
func killWindow(d *desk.Desk) {
	d.T.Helper()
	old, window := d.WindowProcesses()[0], d.Window()
	d.Run("xprop", "-id", window, "-f", "OLD", "8s", "-set", "OLD", "window")
	desk.Must(d.T, syscall.Kill(old, syscall.SIGKILL))
	d.Await("a new window", func() bool {
		windows := d.Windows()
		if len(windows) != 1 {
			return false
		}
		mark, _ := d.Command("xprop", "-id", windows[0], "OLD").Output()
		return strings.HasPrefix(string(mark), "OLD:")
	})
}

// answerRevived presses Enter until the call ends, since the files of a revived
// tab cannot tell when its guard began.
func answerRevived(d *desk.Desk, call *desk.Call) {
	d.T.Helper()
	d.Await("the revived tab to take Enter", func() bool {
		if d.PassGuard(); !call.IsDone() {
			_ = d.Command("ring-mcp", "show").Run() // the ring may have just ended
			d.PassGuard()
			d.Key("Return")
		}
		return call.IsDone()
	})
}

func TestKilledWindowComesBackWithDrafts(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	call := d.Client().Ring(titled("T", "options", []string{"a", "b"}, "allowText", true))
	d.AwaitReady(1)
	d.Key("2", "Down")
	writeDraft(d, 1, "note")
	killWindow(d)
	answerRevived(d, call)
	call.Expect("User answered: Selected: b | Note: note")
	awaitEmptySpool(d)
}

func TestKilledWindowComesBackWithNoAskerWaiting(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	id := d.Run("ring-mcp", "ask", "--no-wait", "--message", "M")
	writeDraft(d, 1, "kept")
	killWindow(d)
	call := d.Client().Tool("ring_wait", desk.Args{"id": id})
	answerRevived(d, call)
	call.Expect("User answered: kept")
}

func TestKilledDaemonIsRestartedByItsWindow(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	id := d.Run("ring-mcp", "ask", "--no-wait", "--message", "M")
	writeDraft(d, 1, "before")
	window := d.WindowProcesses()
	killFirst(d.Daemons())
	d.Type(" and after")
	awaitKeptDraft(d, "before and after")
	if now := d.WindowProcesses(); !slices.Equal(now, window) {
		t.Errorf("the window %v became %v", window, now)
	}
	killFirst(d.Daemons())
	d.Key("Return")
	d.Client().Tool("ring_wait", desk.Args{"id": id}).Expect("User answered: before and after")
}

func TestADraftOutlivesItsDaemonAndItsSpoolTogether(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Run("ring-mcp", "ask", "--no-wait", "--message", "M")
	writeDraft(d, 1, "only in the window")
	daemon := d.Daemons()
	desk.Must(t, syscall.Kill(daemon[0], syscall.SIGSTOP))
	desk.Must(t, os.RemoveAll(d.Spool))
	killFirst(daemon)
	awaitHistory(d, "Unsent draft: only in the window")
}

func TestACancelledTabWithADraftSurvivesATempCleaner(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	call := d.Client().Ring(titled("T"))
	writeDraft(d, 1, "before")
	call.Cancel()
	d.Await("the cancel", func() bool { return strings.Contains(d.Run("ring-mcp", "list"), "stopped waiting") })
	d.Await("the spool to go", func() bool { return os.RemoveAll(d.Spool) == nil })
	d.Answer(" and after")
	awaitHistory(d, "Answer: before and after")
}

func TestWhatKeepsDyingEndsInTheFallback(t *testing.T) {
	t.Parallel()
	for victim, pids := range map[string]func(*desk.Desk) []int{"daemon": (*desk.Desk).Daemons, "window": (*desk.Desk).WindowProcesses} {
		t.Run(victim, func(t *testing.T) {
			t.Parallel()
			d := desk.New(t)
			call := d.Client().Ring(titled("T"))
			writeDraft(d, 1, "rescued")
			d.Await("the fallback", func() bool {
				killFirst(pids(d))
				return call.IsDone()
			})
			mustContain(t, call.Text(), "no answer will come")
			awaitHistory(d, "Unsent draft: rescued")
			d.AwaitNoDaemon()
		})
	}
}

func TestALogoutLeavesTheDraftInTheHistory(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.Client().Ring(titled("T"))
	writeDraft(d, 1, "unsent")
	pids := slices.Concat(d.Processes("ring-mcp"), d.WindowProcesses())
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGTERM, syscall.SIGCONT} { // so that all get it at one moment
		for _, pid := range pids {
			desk.Must(t, syscall.Kill(pid, signal))
		}
	}
	awaitHistory(d, "Unsent draft: unsent")
	d.AwaitNoDaemon()
	d.Run("ring-mcp", "list") // the next daemon ends the ring
	if history := d.Run("ring-mcp", "history"); strings.Count(history, "Unsent draft: unsent") != 1 {
		t.Errorf("the history is\n%s", history)
	}
}

func TestEscOnADraftThatCannotBeSavedSaysSoFirst(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	desk.Must(t, os.MkdirAll(d.Home+"/.cache/ring-mcp", 0o700))
	desk.Must(t, os.WriteFile(d.Home+"/.cache/ring-mcp/history", nil, 0o600)) // a file in the folder's way stops even root
	call := d.Client().Ring(titled("T"))
	writeDraft(d, 1, "precious")
	d.Key("Escape")
	d.PassGuard()
	d.Type(" still")
	awaitKeptDraft(d, "precious still")
	d.Key("Escape")
	d.PassGuard()
	d.Key("Escape")
	call.Expect(wasDismissed)
}

func TestLostDisplayIsNotADismissal(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	// The desk's own display number could pass to another test once it is free.
	display := d.StartDisplay(fmt.Sprint(":", 20000+os.Getpid()%20000))
	d.StartWindowManager()
	call := d.Client().Ring(titled("T"))
	writeDraft(d, 1, "rescued")
	display.Stop()
	mustContain(t, call.Text(), "no answer will come", "DISPLAY")
	awaitHistory(d, "Unsent draft: rescued")
}

func TestRingsSurviveATempCleaner(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	drafted, untouched := client.Ring(titled("Drafted")), client.Ring(titled("Untouched", "options", []string{"ok"}))
	writeDraft(d, 2, "kept")
	d.Await("the spool to be deleted", func() bool { return os.RemoveAll(d.Spool) == nil })
	d.Await("both requests to be back", func() bool { return len(d.Files("requests")) == 2 })
	awaitKeptDraft(d, "kept")
	d.AwaitReady(2)
	d.Key("Return")
	drafted.Expect("User answered: kept")
	d.AwaitReady(1)
	d.Key("1", "Return")
	untouched.Expect("User answered: Selected: ok")
	awaitEmptySpool(d)
	if history := d.Run("ring-mcp", "history"); strings.Contains(history, "withdrawn") {
		t.Errorf("a ring ended and came back:\n%s", history)
	}
}

func TestOwnerlessRingSurvivesACleanerAndABlindWaiter(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	id := ringID(t, d.Run("ring-mcp", "ask", "--no-wait", "--title", "T", "--message", "M"))
	d.Await("the spool to be deleted", func() bool { return os.RemoveAll(d.Spool) == nil })
	d.Await("the request to be back", func() bool { return len(d.Files("requests")) == 1 })
	writeDraft(d, 1, "kept")
	pids := append(d.Daemons(), d.WindowProcesses()...)
	for _, signal := range []syscall.Signal{syscall.SIGSTOP, syscall.SIGKILL} { // or one would bring the other back
		for _, pid := range pids {
			desk.Must(t, syscall.Kill(pid, signal))
		}
	}
	d.AwaitNoDaemon()
	call := d.Client("DISPLAY=").Tool("ring_wait", id) // the ring knows its own display
	d.Window()
	answerRevived(d, call)
	call.Expect("User answered: kept")
}

func limitFileSize(t testing.TB, pid int, size uint64) {
	t.Helper()
	desk.Must(t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func TestAnswerThatCannotBeWrittenStaysInItsTab(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	call := d.Client().Ring(titled("T"))
	writeDraft(d, 1, "first try")
	limitFileSize(t, d.Daemons()[0], 0)
	d.Key("Return")
	d.PassGuard()
	d.Type(", second")
	limitFileSize(t, d.Daemons()[0], unix.RLIM_INFINITY)
	d.Answer(" try")
	call.Expect("User answered: first try, second try")
}

func TestRequestThatCannotBeWrittenFallsBack(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	client := d.Client()
	limitFileSize(t, client.Process.Process.Pid, 0)
	mustContain(t, client.Ring(titled("T")).Text(), "no answer will come", "file too large")
	awaitEmptySpool(d)
}

func TestRingDuringTheDaemonsExitIsShown(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	for round := range 15 {
		call := client.Ring(titled(fmt.Sprint("round ", round)))
		d.Await("its tab", func() bool {
			return slices.ContainsFunc(d.Files("tabs"), func(path string) bool {
				tab, _ := os.ReadFile(path)
				return strings.Contains(string(tab), fmt.Sprintf(`"round %d"`, round))
			})
		})
		call.Cancel()
		time.Sleep(time.Duration(round) * 500 * time.Microsecond) // moves the next ring through the exit
	}
	awaitEmptySpool(d)
}

// asUser runs a command as another, unprivileged user.
func asUser(d *desk.Desk, uid int, command ...string) *exec.Cmd {
	home := fmt.Sprint(d.Root, "/tmp/home-", uid)
	args := slices.Concat([]string{"setpriv", fmt.Sprint("--reuid=", uid), fmt.Sprint("--regid=", uid), "--clear-groups", "env"},
		d.Env, []string{"HOME=" + home}, command)
	if os.Geteuid() != 0 {
		args = append([]string{"sudo", "-n"}, args...)
	}
	cmd := d.Command(args[0], args[1:]...)
	cmd.Dir = "/"
	return cmd
}

func TestAnotherUserCannotReadAnswerOrBlock(t *testing.T) {
	t.Parallel()
	const stranger = 54321
	d := desk.New(t)
	if asUser(d, stranger, "true").Run() != nil {
		desk.Skip(t, "only root can act as a second user")
	}
	desk.Must(t, os.Chmod(d.Root, 0o755))
	desk.Must(t, os.Chmod(d.Root+"/tmp", 0o777|os.ModeSticky))
	may := func(script string) bool { return asUser(d, stranger, "sh", "-c", script, d.Spool).Run() == nil }
	t.Cleanup(func() { may(`rm -rf "$0"`) })

	ringUnderTheirEyes := func(spool string) {
		t.Helper()
		shared := d.Spool
		d.Spool = spool
		call := d.Client().Ring(titled("secret"))
		d.AwaitTabs(1)
		request := d.Files("requests")[0]
		for _, script := range []string{`ls "$0"`, "cat " + request, `echo '{"status":"answered"}' > ` + strings.Replace(request, "requests", "responses", 1)} {
			if may(script) {
				t.Errorf("another user could run %s", script)
			}
		}
		d.Answer("mine")
		call.Expect("User answered: mine")
		awaitEmptySpool(d)
		d.Spool = shared
	}
	ringUnderTheirEyes(d.Spool)

	desk.Must(t, os.RemoveAll(d.Spool))
	for _, squat := range []string{`mkdir -p "$0/requests" && chmod -R 777 "$0"`, `rm -r "$0" && ln -s "$TMPDIR" "$0"`} {
		if !may(squat) {
			t.Fatalf("could not set up %s", squat)
		}
		ringUnderTheirEyes(d.Home + "/.cache/ring-mcp/spool")
	}
}

func TestAServerRingsAgainAfterACleanerTookItsIdleSpool(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	for _, text := range []string{"one", "two"} {
		call := client.Ring(titled("T"))
		d.Answer(text)
		call.Expect("User answered: " + text)
		awaitEmptySpool(d)
		desk.Must(t, os.RemoveAll(d.Spool))
		d.PassGuard() // longer than a repair would wait
		if _, err := os.Stat(d.Spool); err == nil {
			t.Fatal("an idle server has made the spool again")
		}
	}
}
