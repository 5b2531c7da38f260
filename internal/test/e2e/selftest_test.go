//go:build linux && desktop

package e2e

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// A selfTest is a run of `ring-mcp doctor --self-test`.
type selfTest struct {
	*desk.Process
	desk *desk.Desk
}

func startSelfTest(d *desk.Desk) selfTest {
	cmd := d.Command("ring-mcp", "doctor", "--self-test")
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // as a shell's job
	return selfTest{d.Start(cmd), d}
}

// with returns the names of the checks that got a verdict.
func (s selfTest) with(verdict string) (names []string) {
	for _, match := range regexp.MustCompile(`(?m)^`+verdict+` +(.{14})`).FindAllStringSubmatch(s.Out.String(), -1) {
		names = append(names, strings.TrimSpace(match[1]))
	}
	return names
}

// awaitCheck waits for each line in turn, since together they may outlast a test's patience.
func (s selfTest) awaitCheck(name string) {
	s.desk.T.Helper()
	for !s.Exited() && !slices.Contains(s.with("ok"), name) {
		before := s.Out.String()
		s.desk.Await("the next check after:\n"+before, func() bool { return s.Exited() || s.Out.String() != before })
	}
}

func (s selfTest) expect(exitCode int, failed ...string) {
	s.desk.T.Helper()
	s.awaitCheck("exit")
	if s.ExitCode() != exitCode || !slices.Equal(s.with("FAIL"), failed) {
		s.desk.T.Fatalf("want exit status %d and the failures %q, got:\n%s%s", exitCode, failed, &s.Out, &s.Err)
	}
	if left, _ := filepath.Glob(s.desk.Root + "/tmp/ring-self-test-*"); len(left) > 0 {
		s.desk.T.Errorf("it left %q", left)
	}
}

// expectSkips allows for a machine that is too busy to press a key twice in time.
func (s selfTest) expectSkips(names ...string) {
	s.desk.T.Helper()
	got := s.with("skip")
	if strings.Contains(s.Out.String(), "too busy") {
		got = slices.DeleteFunc(got, func(name string) bool { return name == "second Enter" })
	}
	if !slices.Equal(got, names) {
		s.desk.T.Errorf("want the skips %q, got:\n%s", names, &s.Out)
	}
}

// copyPicture fills the clipboard with more than X11 sends in one piece. The
// function that it returns checks that the clipboard still holds that.
func copyPicture(d *desk.Desk) (expectPicture func()) {
	picture := make([]byte, 3<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(picture)
	copier := d.Command("xclip", "-quiet", "-selection", "clipboard", "-t", "image/png")
	copier.Stdin = bytes.NewReader(picture)
	d.Start(copier)
	expectPicture = func() {
		d.T.Helper()
		d.Await("the clipboard to hold the picture", func() bool {
			out, _ := d.Command("xclip", "-o", "-selection", "clipboard", "-t", "image/png").Output()
			return bytes.Equal(out, picture)
		})
	}
	expectPicture()
	return expectPicture
}

// grabKeyboard takes all keys until the test ends, and leaves the focus where it is.
func grabKeyboard(d *desk.Desk) {
	x, err := xgb.NewConnDisplay(d.Run("printenv", "DISPLAY"))
	desk.Must(d.T, err)
	d.T.Cleanup(x.Close)
	_, err = xproto.GrabKeyboard(x, false, xproto.Setup(x).DefaultScreen(x).Root, 0, xproto.GrabModeAsync, xproto.GrabModeAsync).Reply()
	desk.Must(d.T, err)
}

func TestSelfTestPassesAndLeavesTheDeskAsItWas(t *testing.T) {
	d := desk.New(t)
	d.StartSpeakers()
	editor := openNeighbour(d)
	expectPicture := copyPicture(d)
	d.Setenv("CLAUDECODE=1", "RING_DISABLED=1", "RING_TIMEOUT_MS=wrong")

	s := startSelfTest(d)
	s.expect(0)
	t.Log("\n" + s.Out.String())
	s.expectSkips()
	awaitFocusOn(d, editor.id)
	if editor.keys() != 1 {
		t.Errorf("the editor got keys:\n%s", &editor.xev.Out)
	}
	for _, path := range []string{d.Spool, d.Home + "/.cache/ring-mcp", d.Home + "/.config/ring-mcp"} {
		if _, err := os.Stat(path); err == nil {
			t.Errorf("it made %s", path)
		}
	}
	expectPicture()
	d.Start(d.Command("xclip", "-quiet", "-selection", "clipboard", d.Home+"/.asoundrc")) // ends the process that kept the clipboard
	d.AwaitNoDaemon()
}

func TestSelfTestLeavesThePersonsOwnRingAlone(t *testing.T) {
	d := desk.New(t)
	call := d.Client().Ring(titled("Mine"))
	d.AwaitReady(1)
	d.Type("half")
	window := d.Window()

	s := startSelfTest(d)
	s.expect(0)
	s.expectSkips("bell", "shortcut")
	if d.Window() != window {
		t.Error("the person's window was replaced")
	}
	d.Answer(" done")
	call.Expect("User answered: half done")
}

func TestSelfTestStopsForThePerson(t *testing.T) {
	for name, c := range map[string]struct {
		after, says string
		act         func(*desk.Desk, selfTest, neighbour)
	}{
		"another window": {"pick", "a window that is not the test's", func(d *desk.Desk, _ selfTest, editor neighbour) {
			d.Run("xdotool", "windowactivate", editor.id)
		}},
		"a screen locker": {"pick", "a window that is not the test's", func(d *desk.Desk, _ selfTest, _ neighbour) { grabKeyboard(d) }},
		"a key":           {"fullscreen", "a key was pressed", func(d *desk.Desk, _ selfTest, _ neighbour) { d.Key("x") }},
		"Ctrl-C": {"typing", "interrupted", func(d *desk.Desk, s selfTest, _ neighbour) {
			desk.Must(d.T, syscall.Kill(-s.Process.Process.Pid, syscall.SIGINT))
		}},
	} {
		t.Run(name, func(t *testing.T) {
			d := desk.New(t)
			editor := openNeighbour(d)
			expectPicture := copyPicture(d)
			s := startSelfTest(d)
			s.awaitCheck(c.after)
			c.act(d, s, editor)
			s.expect(1)
			mustContain(t, s.Err.String(), c.says)
			if editor.keys() != 1 {
				t.Errorf("the editor got keys:\n%s", &editor.xev.Out)
			}
			expectPicture()
			d.Start(d.Command("xclip", "-quiet", "-selection", "clipboard", d.Home+"/.asoundrc"))
			d.AwaitNoDaemon()
		})
	}
}

func TestSelfTestSaysWhatItSkipped(t *testing.T) {
	for why, c := range map[string]struct {
		desk   func(testing.TB) *desk.Desk
		env    string
		passed []string
	}{
		"there is no display": {desk.Headless, "DISPLAY=", []string{"server", "exit"}},
		// Ring takes an X server for XWayland if this is set.
		"Wayland lets no program": {desk.New, "WAYLAND_DISPLAY=wayland-9", []string{"server", "display", "window", "daemon", "terminal", "exit"}},
	} {
		t.Run(why, func(t *testing.T) {
			d := c.desk(t)
			d.Setenv(c.env)
			s := startSelfTest(d)
			s.expect(0)
			mustContain(t, s.Out.String(), "skip  on top          "+why)
			if !slices.Equal(s.with("ok"), c.passed) {
				t.Errorf("want only %q to pass, got:\n%s", c.passed, &s.Out)
			}
			d.AwaitNoDaemon()
		})
	}
}

func TestSelfTestFailsWithABrokenWindowProgram(t *testing.T) {
	for check, script := range map[string]string{
		"display": `echo "libEGL.so.1 is missing" >&2; exit 127`,
		"window":  `[ $# = 0 ] || exec "$real" "$@"; echo "libEGL.so.1 is missing" >&2; exit 127`,
	} {
		t.Run(check, func(t *testing.T) {
			d := desk.New(t)
			d.Run("cp", d.Bin+"/ring-mcp", d.Root)
			desk.Must(t, os.WriteFile(d.Root+"/ring-mcp-ui", []byte("#!/bin/sh\nreal='"+d.Bin+"/ring-mcp-ui'\n"+script), 0o700))
			d.Bin = d.Root
			s := startSelfTest(d)
			s.expect(1, check)
			mustContain(t, s.Out.String(), "libEGL.so.1 is missing")
		})
	}
}
