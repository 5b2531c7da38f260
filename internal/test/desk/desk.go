//go:build linux

// Package desk gives a test a desktop of its own: a scratch home and temp
// folder, a display with a window manager, and the real programs.
package desk

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// Patience is how long a test waits for a condition, on however busy a machine.
const Patience = 40 * time.Second

// A Desk is one user's machine.
type Desk struct {
	T testing.TB
	// Root holds Home, Project and the temp folder, which holds Spool.
	Root, Home, Project, Spool string
	// Bin is where ring-mcp and ring-mcp-ui are taken from.
	Bin string
	Env []string
}

// New returns a desk with a 1366×768 display and Openbox.
func New(t testing.TB) *Desk {
	t.Helper()
	d := Headless(t)
	d.StartDisplay("-screen", "0", "1366x768x24")
	d.StartWindowManager()
	return d
}

// Headless returns a desk with no display, sound or notifications.
func Headless(t testing.TB) *Desk {
	t.Helper()
	return newDesk(t, Binaries(t))
}

// Bare returns a headless desk that has only ring-mcp, as a far machine may. It
// needs nothing installed, so its tests need no build tag.
func Bare(t testing.TB) *Desk {
	t.Helper()
	return newDesk(t, Build(t, "./cmd/ring-mcp"))
}

func newDesk(t testing.TB, bin string) *Desk {
	t.Helper()
	root, err := os.MkdirTemp("", "ring-test-") // short enough for socket paths, unlike t.TempDir
	Must(t, err)
	d := &Desk{T: t, Root: root, Home: root + "/home", Project: root + "/shop-api", Spool: root + "/tmp/ring-mcp", Bin: bin}
	for _, dir := range []string{d.Home, d.Project, root + "/tmp", root + "/run"} {
		Must(t, os.Mkdir(dir, 0o700))
	}
	// Empty is not unset: Ring would take an unset variable from the test's own process.
	d.Setenv("PATH="+os.Getenv("PATH"), "LANG=C.UTF-8", "HOME="+d.Home, "TMPDIR="+root+"/tmp", "XDG_RUNTIME_DIR="+root+"/run",
		"XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "DISPLAY=", "WAYLAND_DISPLAY=", "XAUTHORITY=",
		"DBUS_SESSION_BUS_ADDRESS=unix:path="+root+"/run/bus", "PULSE_SERVER=unix:"+root+"/run/pulse/native",
		"DBUS_SYSTEM_BUS_ADDRESS=unix:path="+root+"/run/no-system-bus", "IBUS_ADDRESS=", "XMODIFIERS=", "XCOMPOSEFILE=",
		"RING_SPOOL_DIR=", "RING_DISABLED=", "RING_TIMEOUT_MS=", "RING_CALL_LIMIT_MS=", "RING_LONG_TURN_MS=", "RING_ATTENTION=")
	// Mesa ignores HOME. One cache for all desks also spares each window compiling its shaders.
	d.Setenv("MESA_SHADER_CACHE_DIR=" + cache)
	// This replaces every device, or the bell would go on to the machine's own when the desk has no speakers.
	Must(t, os.WriteFile(d.Home+"/.asoundrc", []byte("!pcm { default { type pulse } }\n!ctl { default { type pulse } }\n"), 0o600))
	t.Cleanup(d.clean)
	return d
}

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Skip skips a test that this machine cannot run, and has `make test` say so. In CI it fails.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	if path := os.Getenv("RING_TEST_SKIPPED"); path != "" {
		list, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		Must(t, err)
		defer list.Close()
		_, err = fmt.Fprintf(list, "SKIPPED %s: %s\n", t.Name(), reason)
		Must(t, err)
	}
	t.Skip(reason)
}

// Setenv sets NAME=value pairs for the programs started from now on.
func (d *Desk) Setenv(pairs ...string) {
	for _, pair := range pairs {
		name, _, _ := strings.Cut(pair, "=")
		d.Env = append(slices.DeleteFunc(slices.Clone(d.Env), func(old string) bool { return strings.HasPrefix(old, name+"=") }), pair)
	}
}

// Getenv is a variable's value on the desk.
func (d *Desk) Getenv(name string) string {
	for _, pair := range d.Env {
		if value, ok := strings.CutPrefix(pair, name+"="); ok {
			return value
		}
	}
	return ""
}

// Command prepares one of Ring's programs, or any other, to run on the desk.
func (d *Desk) Command(name string, args ...string) *exec.Cmd {
	if name == "ring-mcp" || name == "ring-mcp-ui" {
		name = filepath.Join(d.Bin, name)
	}
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = d.Project, slices.Clone(d.Env)
	return cmd
}

// Run runs a program that must succeed, and returns what it printed.
func (d *Desk) Run(name string, args ...string) string {
	d.T.Helper()
	var stderr bytes.Buffer
	cmd := d.Command(name, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		d.T.Fatalf("%s %q: %v\n%s%s", name, args, err, out, &stderr)
	}
	return strings.TrimSpace(string(out))
}

// Await waits until the condition holds.
func (d *Desk) Await(what string, holds func() bool) {
	d.T.Helper()
	for deadline := time.Now().Add(Patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.T.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Files lists one folder of the spool, such as "requests".
func (d *Desk) Files(folder string) []string {
	paths, _ := filepath.Glob(filepath.Join(d.Spool, folder, "[^.]*"))
	return paths
}

// AwaitTabs waits until exactly n tabs are on screen.
func (d *Desk) AwaitTabs(n int) {
	d.T.Helper()
	d.Await(strconv.Itoa(n)+" tabs", func() bool { return len(d.Files("tabs")) == n })
}

// Daemons returns the ids of the desk's running daemons.
func (d *Desk) Daemons() []int { return d.Running("daemon") }

// Running returns the ids of the desk's processes that run that command of ring-mcp, with no arguments.
func (d *Desk) Running(command string) []int {
	return slices.DeleteFunc(d.Processes("ring-mcp"), func(pid int) bool {
		args, _ := os.ReadFile("/proc/" + strconv.Itoa(pid) + "/cmdline")
		return !bytes.HasSuffix(args, []byte("\x00"+command+"\x00"))
	})
}

// WindowProcesses returns the ids of the desk's running ring-mcp-ui processes.
func (d *Desk) WindowProcesses() []int { return d.Processes("ring-mcp-ui") }

// AwaitNoDaemon waits until the daemon and its windows have exited.
func (d *Desk) AwaitNoDaemon() {
	d.T.Helper()
	d.Await("the daemon to exit", func() bool { return len(d.Daemons())+len(d.WindowProcesses()) == 0 })
}

// Processes returns the ids of the processes with that name, or any name if it
// is empty. They are known as the desk's by their scratch home.
func (d *Desk) Processes(name string) (pids []int) {
	procs, _ := filepath.Glob("/proc/[0-9]*")
	for _, proc := range procs {
		if comm, _ := os.ReadFile(proc + "/comm"); name != "" && string(comm) != name+"\n" {
			continue
		}
		environ, _ := os.ReadFile(proc + "/environ")
		if slices.Contains(strings.Split(string(environ), "\x00"), "HOME="+d.Home) {
			pid, _ := strconv.Atoi(filepath.Base(proc))
			pids = append(pids, pid)
		}
	}
	return pids
}

func (d *Desk) clean() {
	if d.T.Failed() {
		d.T.Logf("daemons %v, windows %v, spool %q", d.Daemons(), d.WindowProcesses(), d.Files("*"))
	}
	d.Await("the desk's processes to end", func() bool {
		pids := d.Processes("")
		for _, pid := range pids {
			_ = syscall.Kill(pid, syscall.SIGKILL)
		}
		return len(pids) == 0
	})
	log, _ := os.ReadFile(d.Spool + "/daemon.log")
	if bytes.Contains(log, []byte("DATA RACE")) {
		d.T.Error("the daemon had a data race")
	}
	if d.T.Failed() && len(log) > 0 {
		d.T.Logf("daemon.log:\n%s", log)
	}
	_ = os.RemoveAll(d.Root)
}
