//go:build linux && desktop

package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

// pairWithoutBrowser is for tests of the machine's side alone. It returns what pair printed.
func pairWithoutBrowser(d *testdesk.Desk) (r *phoneRig, printed string) {
	d.T.Helper()
	d.Run("ring-mcp", "phone", "page", d.Root+"/page")
	host := httptest.NewServer(http.FileServer(http.Dir(d.Root + "/page")))
	d.T.Cleanup(host.Close)
	server := d.StartNtfy()
	printed = d.Run("ring-mcp", "phone", "pair", "--server", server.URL+"/", "--page", host.URL)
	return &phoneRig{Desk: d, server: server, paired: d.Pairing()}, printed
}

// scanCode turns the blocks that pair printed into a picture, and reads that as a camera would.
func scanCode(d *testdesk.Desk, printed string) string {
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
	testdesk.Must(d.T, os.WriteFile(d.Root+"/code.pbm", []byte(picture), 0o600))
	return d.Run("zbarimg", "--quiet", "--raw", "--nodbus", d.Root+"/code.pbm")
}

func TestPhonePairPrintsACodeAndKeepsTheKeyPrivate(t *testing.T) {
	t.Parallel()
	r, printed := pairWithoutBrowser(testdesk.Headless(t))
	link := testdesk.PairingLink(printed)
	if scanned := scanCode(r.Desk, printed); scanned != link {
		t.Errorf("the code reads %q, and the link is %q", scanned, link)
	}
	if address, fragment, _ := strings.Cut(link, "#"); address != r.paired.Page || !strings.Contains(fragment, r.paired.Secret) {
		t.Errorf("the link is %s", link)
	}
	mustContain(t, printed, r.paired.Topic(pairing.Push), "ntfy app", "can deny permission prompts, but not allow")
	if info, err := os.Stat(r.KeyFile()); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the key file is %v, %v", info, err)
	}

	doctor := func() string {
		out, _ := r.Command("ring-mcp", "doctor").Output() // no client is set up
		return strings.Join(strings.Fields(string(out)), " ")
	}
	mustContain(t, doctor(), "ok phone server", "ok phone page")
	testdesk.Must(t, os.WriteFile(r.Root+"/page/app.js", []byte("changed"), 0o600))
	mustContain(t, doctor(), "its app.js differs")
	testdesk.Must(t, os.Remove(r.Root+"/page/app.js"))
	r.server.Kill()
	mustContain(t, doctor(), "FAIL phone server the ntfy server cannot be reached", "FAIL phone page")
	mustFail(r.Desk, "cannot be reached", "phone", "test")
	mustFail(r.Desk, "nothing was changed", "phone", "pair", "--server", r.server.URL, "--page", r.paired.Page)
	if r.Pairing() != r.paired {
		t.Error("a pairing that failed has replaced the key")
	}
}

func TestPhoneCommandsRefuseBadInput(t *testing.T) {
	t.Parallel()
	d := testdesk.Headless(t)
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, "<html>") }))
	defer host.Close()
	page := strings.Replace(host.URL, "127.0.0.1", "localhost", 1)
	if help := d.Run("ring-mcp", "phone", "pair", "--help"); strings.Contains(help, "ntfy.sh") {
		t.Fatal("the tests' build knows the public server")
	}
	mustFail(d, "--page URL", "phone", "pair", "--server", host.URL)
	mustFail(d, "a host of its own", "phone", "pair", "--server", host.URL, "--page", host.URL+"/page")
	mustFail(d, "is not ntfy", "phone", "pair", "--server", host.URL, "--page", page)
	mustFail(d, "no phone is paired", "phone", "test")
	testdesk.Must(t, os.WriteFile(d.Project+"/index.html", []byte("mine"), 0o600))
	mustFail(d, "name an empty folder", "phone", "page", d.Project)
	d.Setenv("CLAUDECODE=1")
	mustFail(d, "is for the person", "phone", "pair", "--server", host.URL, "--page", page)
}

func TestPhoneThatCannotBeReachedIsToldToTheAgentButSparesTheWindow(t *testing.T) {
	t.Parallel()
	r, _ := pairWithoutBrowser(testdesk.Headless(t))
	testdesk.Must(t, os.WriteFile(filepath.Dir(r.KeyFile())+"/config.toml", []byte(`phone_delay = 0`), 0o600))
	r.server.Kill()
	mustContain(t, r.Client().Ring(titled("Alone")).Text(), "no answer will come", "cannot be sent to the paired phone", "the ntfy server cannot be reached")

	r.StartDisplay("-screen", "0", "1366x768x24")
	r.StartWindowManager()
	call := r.Client().Ring(titled("On the desktop"))
	r.AwaitReady(1)
	r.Answer("here")
	call.Expect("User answered: here")
	r.awaitNothingRunning()
}

func TestPhoneIsPushedAgainIfTheServerForgetsBeforeAnyoneLooked(t *testing.T) {
	t.Parallel()
	r, _ := pairWithoutBrowser(testdesk.Headless(t))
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
	r, _ := pairWithoutBrowser(testdesk.New(t))
	testdesk.Must(t, os.WriteFile(filepath.Dir(r.KeyFile())+"/config.toml", []byte(`phone_delay = "8s"`), 0o600))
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
