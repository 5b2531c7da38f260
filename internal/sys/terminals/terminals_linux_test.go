package terminals

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// A screen has windows for this process, which stands for the terminal.
type screen struct {
	windows []uint64
	titles  map[uint64]string
	front   uint64
	partial bool
}

func (s *screen) Title(window uint64) string { return s.titles[window] }
func (s *screen) Front() uint64              { return s.front }
func (s *screen) Raise(window uint64)        { s.front = window }
func (s *screen) IsPartial() bool            { return s.partial }

func (s *screen) WindowsOf(pid int) []uint64 {
	if pid != os.Getpid() {
		return nil
	}
	return s.windows
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// start runs a script under a shell of that name, until the test ends. The
// script prints the id of the process that is to be the asker.
func start(t *testing.T, name, script string, env ...string) ring.Origin {
	t.Helper()
	shell := filepath.Join(t.TempDir(), name)
	must(t, os.Symlink("/bin/sh", shell))
	cmd := exec.Command(shell, "-c", script)
	cmd.Env = append(env, "PATH="+os.Getenv("PATH"))
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	must(t, cmd.Start())
	t.Cleanup(func() {
		_ = stdin.Close()
		_ = cmd.Wait()
	})
	var asker process.ID
	_, err := fmt.Fscan(stdout, &asker)
	must(t, err)
	return originUpTo(asker, process.ID(os.Getpid()))
}

// originUpTo leaves out the terminal in which the tests themselves run.
func originUpTo(asker, last process.ID) ring.Origin {
	ids := IDs(asker)
	for i, p := range ids.Processes {
		if process.ID(p.ID) == last {
			ids.Processes = ids.Processes[:i+1]
		}
	}
	return ring.Origin{Project: "shop-api", Terminal: ids}
}

const (
	agent = `echo $$; read x`
	// strippedAgent runs one level down, without the variables.
	strippedAgent = `env -i /bin/sh -c 'echo $$; read x'; :`
)

func expect(t *testing.T, origin ring.Origin, s *screen, wantFront uint64, wantWhy string) {
	t.Helper()
	arrived, why := Go(t.Context(), origin, s)
	if s.front != wantFront || arrived != (wantFront != 0) || (why == nil) != (wantWhy == "") || !strings.Contains(fmt.Sprint(why), wantWhy) {
		t.Errorf("came to window %d (%v, %v), want %d (%s)", s.front, arrived, why, wantFront, wantWhy)
	}
}

func TestTheRightOneOfSeveralWindowsIsPicked(t *testing.T) {
	for name, c := range map[string]struct {
		variable, title string
		atPrompt, want  uint64
		why             string
	}{
		"by WINDOWID":              {variable: "2", atPrompt: 3, want: 2},
		"by the prompt":            {atPrompt: 2, title: "shop-api", want: 2},
		"by the title":             {title: "api.ts - shop-api - Editor", want: 3},
		"never another's window":   {variable: "9", atPrompt: 9, want: 1, why: "several windows"},
		"else the one used latest": {want: 1, why: "several windows"},
	} {
		t.Run(name, func(t *testing.T) {
			origin := start(t, "sh", strippedAgent, "WINDOWID="+c.variable)
			origin.Terminal.Window = c.atPrompt
			expect(t, origin, &screen{windows: []uint64{1, 2, 3}, titles: map[uint64]string{3: c.title}}, c.want, c.why)
		})
	}
}

func TestWhereThereIsNoWayItSaysWhy(t *testing.T) {
	one := []uint64{1}
	reused := start(t, "sh", agent)
	for i := range reused.Terminal.Processes {
		reused.Terminal.Processes[i].Started++
	}
	expect(t, reused, &screen{windows: one}, 0, "has ended")
	expect(t, ring.Origin{}, &screen{windows: one}, 0, "does not say")
	expect(t, ring.Origin{Host: "build-box", Terminal: start(t, "sh", agent).Terminal}, &screen{windows: one}, 0, "it is on build-box")
	expect(t, start(t, "sshd", strippedAgent), &screen{windows: one}, 0, "over SSH")
	expect(t, start(t, "sh", agent), &screen{}, 0, "not started from a window")
	// Not the window that the terminal was started from.
	expect(t, start(t, "foot", strippedAgent), &screen{windows: one, partial: true}, 0, "foot has a Wayland window")
}

func TestVariablesFromAnOuterTerminalMeanNothing(t *testing.T) {
	origin := start(t, "xterm", strippedAgent, "TMUX=/nowhere,1,0", "TMUX_PANE=%1", "KITTY_WINDOW_ID=1")
	if name := Name(t.Context(), origin.Terminal); name != "xterm" {
		t.Errorf("the terminal is named %q", name)
	}
}

func TestASocketThatIsNotKittysOwnIsLeftAlone(t *testing.T) {
	socket, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(t.TempDir(), "s")})
	must(t, err)
	defer socket.Close()
	origin := start(t, "kitty", `sh -c '`+agent+`'; :`, "KITTY_WINDOW_ID=1", "KITTY_LISTEN_ON=unix:"+socket.Addr().String())
	if err := selectInKitty(t.Context(), running(origin.Terminal).host(1)); err == nil || !strings.Contains(err.Error(), "listen_on") {
		t.Errorf("got %v", err)
	}
	must(t, socket.SetDeadline(time.Now().Add(10*time.Millisecond)))
	if _, err := socket.Accept(); err == nil {
		t.Error("the socket was connected to")
	}
}

func TestOnlyTheInstalledTmuxIsTalkedTo(t *testing.T) {
	expect(t, start(t, "tmux", strippedAgent), &screen{windows: []uint64{1}}, 0, "not on Ring's PATH")
}

func BenchmarkIDs(b *testing.B) {
	for b.Loop() {
		IDs(process.ID(os.Getpid()))
	}
}
