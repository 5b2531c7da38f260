//go:build linux && desktop

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// pairWithoutBrowser is for tests of the machine's side alone. It returns what pair printed.
func pairWithoutBrowser(d *desk.Desk) (r *phoneRig, printed string) {
	d.T.Helper()
	r = newPhoneRig(d)
	printed = d.Run("ring-mcp", "phone", "pair", "--server", r.machineNet.URL+"/", "--page", d.HostPage())
	r.paired = d.Pairing()
	return r, printed
}

// pairHeard is for those that need a page to have been heard, but no browser. It pairs while nothing listens.
func pairHeard(t *testing.T) *phoneRig {
	t.Helper()
	r, _ := pairWithoutBrowser(desk.Headless(t))
	r.say(`{"id":"hello"}`)
	return r
}

// scanCode turns the blocks that pair printed into a picture, and reads that as a camera would.
func scanCode(d *desk.Desk, printed string) string {
	const scale, width = 4, 100
	var rows []string
	for line := range strings.Lines(printed) {
		if strings.Trim(line, " █▀▄\n") != "" {
			continue
		}
		for _, black := range []string{"█▀", "█▄"} {
			var row string
			for _, cell := range fmt.Sprintf("%-*s", width, strings.TrimSuffix(line, "\n")) {
				row += strings.Repeat(map[bool]string{true: "1", false: "0"}[strings.ContainsRune(black, cell)], scale)
			}
			rows = append(rows, strings.Repeat(row+"\n", scale))
		}
	}
	picture := fmt.Sprintf("P1\n%d %d\n%s", width*scale, len(rows)*scale, strings.Join(rows, ""))
	desk.Must(d.T, os.WriteFile(d.Root+"/code.pbm", []byte(picture), 0o600))
	return d.Run("zbarimg", "--quiet", "--raw", "--nodbus", d.Root+"/code.pbm")
}

func TestPhonePairPrintsACodeAndKeepsTheKeyPrivate(t *testing.T) {
	t.Parallel()
	r, printed := pairWithoutBrowser(desk.Headless(t))
	link := desk.PairingLink(printed)
	if scanned := scanCode(r.Desk, printed); scanned != link {
		t.Errorf("the code reads %q, and the link is %q", scanned, link)
	}
	if address, fragment, _ := strings.Cut(link, "#"); address != r.paired.Page || !strings.Contains(fragment, r.paired.Secret) {
		t.Errorf("the link is %s", link)
	}
	mustContain(t, printed, r.paired.Topic(pairing.Push), "ntfy app", "Instant delivery", "upstream-base-url", "can deny permission prompts, but not allow")
	if info, err := os.Stat(r.KeyFile()); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key file is %v, %v", info, err)
	}

	doctor := func() string {
		out, _ := r.Command("ring-mcp", "doctor").Output() // no client is set up
		return strings.Join(strings.Fields(string(out)), " ")
	}
	mustContain(t, doctor(), "ok phone server", "ok phone page", "FAIL phone never heard from", "ring-mcp phone link")
	r.say(`{"id":"hello"}`) // while nothing listens
	mustContain(t, doctor(), "ok phone last heard from on")
	desk.Must(t, os.WriteFile(r.Root+"/page/app.js", []byte("changed"), 0o600))
	mustContain(t, doctor(), "its app.js differs")
	desk.Must(t, os.Remove(r.Root+"/page/app.js"))
	r.server.Kill()
	mustContain(t, doctor(), "FAIL phone server the ntfy server cannot be reached", "FAIL phone page", "ok phone last heard from on")
	mustFail(r.Desk, "cannot be reached", "phone", "test")
	mustFail(r.Desk, "nothing was changed", "phone", "pair", "--server", r.server.URL, "--page", r.paired.Page)
	if r.Pairing() != r.paired {
		t.Error("a pairing that failed has replaced the key")
	}
}

func TestPhoneCommandsRefuseBadInput(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "<html>") }))
	defer host.Close()
	page := strings.Replace(host.URL, "127.0.0.1", "localhost", 1)
	if help := d.Run("ring-mcp", "phone", "pair", "--help"); strings.Contains(help, "ntfy.sh") {
		t.Fatal("the tests' build knows the public server")
	}
	mustFail(d, "--page URL", "phone", "pair", "--server", host.URL)
	mustFail(d, "a host of its own", "phone", "pair", "--server", host.URL, "--page", host.URL+"/page")
	mustFail(d, "is not ntfy", "phone", "pair", "--server", host.URL, "--page", page)
	mustFail(d, "no token on stdin", "phone", "pair", "--server", host.URL, "--page", page, "--token", "-")
	mustFail(d, "no phone is paired", "phone", "test")
	desk.Must(t, os.WriteFile(d.Project+"/index.html", []byte("mine"), 0o600))
	mustFail(d, "name an empty folder", "phone", "page", d.Project)
	d.Setenv("CLAUDECODE=1")
	mustFail(d, "is for the person", "phone", "pair", "--server", host.URL, "--page", page)
}

func TestPhonePairWaitsInATerminalAndLinkShowsTheKeyOnlyThere(t *testing.T) {
	r := unpairedRig(t, desk.Headless)
	pair := r.StartInTerminal(r.Command("ring-mcp", "phone", "pair", "--server", r.server.URL, "--page", r.phone.Page, "--name", "laptop"), "")
	pair.Expect("Waiting for the phone")
	pair.Type("\x03")
	pair.Expect("No phone is paired yet")
	link := r.StartInTerminal(r.Command("ring-mcp", "phone", "link"), "")
	link.Expect(r.Pairing().Link(), "Waiting for the phone")

	r.phone.Do("open", r.Pairing().Link()[:len(r.phone.Page)+20])
	r.phone.See("This link is not complete")
	r.phone.Shoot("bad-link")
	r.phone.Tap("Close")
	r.phone.See("No machine is paired")
	r.phone.Shoot("unpaired")
	r.phone.Do("open", r.Pairing().Link())
	r.phone.Tap("Cancel")
	r.phone.See("No machine is paired")
	r.phone.Do("open", r.Pairing().Link())
	r.phone.See("Pair with laptop?")
	r.phone.Do("reload")
	r.phone.See("Pair with laptop?")
	r.phone.Shoot("offer")
	if address := r.phone.Do("evaluate", "location.href"); address != r.phone.Page {
		t.Errorf("the address bar still shows %s", address)
	}
	r.phone.Tap("Pair")
	r.phone.See("Paired with laptop", r.Pairing().Topic(pairing.Push), "Instant delivery", "upstream-base-url", "ring-mcp phone test")
	r.phone.Shoot("paired")
	link.Expect("The phone is paired")
	if link.ExitCode() != 0 {
		t.Error("phone link failed")
	}

	// The browser forgets all, and the same key pairs it again.
	r.phone.Do("evaluate", "localStorage.clear()")
	r.phone.Do("reload")
	r.phone.See("No machine is paired", "ring-mcp phone link")
	again := r.StartInTerminal(r.Command("ring-mcp", "phone", "link"), "")
	again.Expect("The phone calls")
	r.phone.Do("open", desk.PairingLink(again.Out.String()))
	r.phone.Tap("Pair")
	call := r.Client().Ring(titled("Still there?"))
	r.visit(1, "Still there?")
	r.phone.Write("yes")
	r.phone.Tap("Answer")
	call.Expect("User answered: yes")

	mustFail(r.Desk, "only to a terminal", "phone", "link")
	r.Setenv("CLAUDECODE=1")
	agents := r.StartInTerminal(r.Command("ring-mcp", "phone", "link"), "")
	agents.Expect("is for the person")
	if agents.ExitCode() == 0 || strings.Contains(agents.Out.String(), r.Pairing().Secret) {
		t.Errorf("an agent's shell got:\n%s", &agents.Out)
	}
}

func TestPhonePairAgainKeepsAllButTheKeyAndTheRightToAllow(t *testing.T) {
	t.Parallel()
	r, _ := pairWithoutBrowser(desk.Headless(t))
	r.Run("ring-mcp", "phone", "pair", "--name", "study", "--token", "tk_word", "--allow-prompts")
	mustContain(t, r.Run("ring-mcp", "phone", "pair"), `calls this machine "study"`, "the earlier key could allow prompts")
	expect := func(token string) {
		t.Helper()
		got, want := r.Pairing(), r.paired
		want.Secret, want.Name, want.Token = got.Secret, "study", token
		if got != want || got.Secret == r.paired.Secret {
			t.Errorf("the pairing is %+v, want %+v with a new key", got, want)
		}
	}
	expect("tk_word")
	r.Run("ring-mcp", "phone", "off")
	r.Run("ring-mcp", "phone", "pair")
	expect("")

	// A token is not shown to another server.
	r.Run("ring-mcp", "phone", "pair", "--token", "tk_word")
	r.paired.Server = r.server.URL
	r.Run("ring-mcp", "phone", "pair", "--server", r.server.URL)
	expect("")
}

func TestPhoneTestAlwaysNotifiesAndOnlyThePhonePassesIt(t *testing.T) {
	t.Parallel()
	r := pairHeard(t)
	r.Client().Ring(titled("Just before"))
	r.awaitPushes(1)
	test := r.Start(r.Command("ring-mcp", "phone", "test"))
	if second := r.awaitPushes(2)[1]; second.Event != "message" {
		t.Errorf("the second event is %+v", second)
	}
	r.Run("ring-mcp", "answer", listed(r.Desk, 2)[1], "--text", "it works")
	if test.ExitCode() == 0 {
		t.Error("an answer on the computer has passed the test")
	}
	mustContain(t, test.Err.String(), "not on the phone")
}

func TestPhoneKeepsAMacAwakeForAnHour(t *testing.T) {
	t.Parallel()
	r, _ := pairWithoutBrowser(desk.Headless(t))
	desk.Must(t, os.WriteFile(r.Root+"/caffeinate", []byte("#!/bin/sh\necho \"$@\" >"+r.Root+"/asked\nexec sleep 600\n"), 0o700))
	r.Setenv("PATH=" + r.Root + ":" + os.Getenv("PATH"))
	call := r.Client().Ring(titled("Overnight"))
	r.awaitPushes(1)
	asked := regexp.MustCompile(fmt.Sprintf(`^-i -t 3[56]\d\d -w %d\n`, r.PhoneProcesses()[0]))
	r.Await("caffeinate", func() bool {
		arguments, _ := os.ReadFile(r.Root + "/asked")
		return asked.Match(arguments) && len(r.Processes("sleep")) == 1
	})
	call.Cancel()
	r.Await("it to end with the ring", func() bool { return len(r.Processes("sleep")) == 0 })
}

func TestPhoneIsPushedAgainIfTheServerForgetsBeforeAnyoneLooked(t *testing.T) {
	t.Parallel()
	r, _ := pairWithoutBrowser(desk.Headless(t))
	r.Client().Ring(titled("Unseen"))
	first := r.awaitPushes(1)[0]
	r.AwaitTabs(1)
	r.server.Kill()
	r.server.StartAfresh()
	if events := r.awaitPushes(2); events[0].Message != first.Message || events[1].SequenceID != first.SequenceID {
		t.Errorf("want a new push and the withdrawal of %+v, got %+v", first, events)
	}
}

func TestPhoneIsNotPushedWhileAnotherProgramIsInUse(t *testing.T) {
	t.Parallel()
	r, _ := pairWithoutBrowser(desk.New(t))
	desk.Must(t, os.WriteFile(filepath.Dir(r.KeyFile())+"/config.toml", []byte(`phone_delay = "8s"`), 0o600))
	r.Client().Ring(titled("Busy"))
	r.AwaitReady(1)
	for x, start := 0, time.Now(); time.Since(start) < 11*time.Second; x++ {
		r.Run("xdotool", "mousemove", fmt.Sprint(x%2), "760", "sleep", "0.3")
	}
	if pushes := r.messages(pairing.Push); len(pushes) > 0 {
		t.Errorf("pushed while the mouse moved: %+v", pushes)
	}
	r.awaitPushes(1)
}
