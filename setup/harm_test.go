//go:build linux

package setup_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const nobody = 65534

// account is a home folder with a config and a copy of the program. Its owner
// is not root, whom no permission would stop.
type account struct {
	testing.TB
	home, config, program string
	credential            *syscall.Credential
}

func newAccount(t testing.TB, config []byte) *account {
	root, err := os.MkdirTemp("", "ring-setup-") // t.TempDir is closed to other users
	desk.Must(t, err)
	a := &account{TB: t, home: root + "/home", config: root + "/home/.claude.json", program: root + "/ring-mcp"}
	t.Cleanup(func() { _, _ = os.Chmod(a.home, 0o700), os.RemoveAll(root) })
	a.must(os.Chmod(root, 0o755), os.Mkdir(a.home, 0o700), os.WriteFile(a.config, config, 0o640),
		exec.Command("install", desk.Build(t, "./cmd/ring-mcp")+"/ring-mcp", a.program).Run())
	if os.Geteuid() == 0 {
		a.credential = &syscall.Credential{Uid: nobody, Gid: nobody}
		a.must(os.Chown(a.home, nobody, nobody), os.Chown(a.config, nobody, nobody))
	}
	return a
}

func (a *account) must(errs ...error) {
	a.Helper()
	for _, err := range errs {
		desk.Must(a, err)
	}
}

func (a *account) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Env = []string{"HOME=" + a.home, "GORACE=atexit_sleep_ms=0"}
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: a.credential}
	return cmd
}

func (a *account) setup() *exec.Cmd { return a.command(a.program, "setup", "--minimal") }

func (a *account) read(path string) []byte {
	a.Helper()
	data, err := os.ReadFile(path)
	a.must(err)
	return data
}

func (a *account) glob(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(a.home, pattern))
	return paths
}

func bigConfig(megabytes int) []byte {
	config := bytes.NewBufferString("{\n  \"projects\": {\n")
	for i := 0; config.Len() < megabytes<<20; i++ {
		fmt.Fprintf(config, "    \"/home/me/%d\": {\"history\": [{\"display\": \"修复 🔔\", \"pasted\": {}}], \"cost\": 1.5},\n", i)
	}
	return append(config.Bytes(), "    \"last\": {}\n  }\n}\n"...)
}

func TestAFailureChangesNothing(t *testing.T) {
	for name, test := range map[string]struct{ sabotage, remedy string }{
		"unreadable file":    {"chmod 000 ~/.claude.json", "yours to read and write"},
		"read-only folder":   {"chmod 500 ~", "yours to read and write"},
		"no room to back up": {"ulimit -f 0", "free some disk space"},
		// The backup fits in one block of 512 bytes, and the longer config does not.
		"no room to write": {"ulimit -f 1", "free some disk space"},
	} {
		t.Run(name, func(t *testing.T) {
			config := fmt.Appendf(nil, `{"login": %q}`, strings.Repeat("x", 480))
			a := newAccount(t, config)
			out, err := a.command("/bin/sh", "-c", test.sabotage+`; exec "$0" setup`, a.program).CombinedOutput()
			if err == nil || !strings.Contains(string(out), test.remedy) {
				t.Errorf("got %v:\n%s", err, out)
			}
			a.must(os.Chmod(a.config, 0o600))
			left := append(a.glob(".claude*"), append(a.glob(".ring*"), a.glob(".local/share/*/*/*")...)...)
			if !bytes.Equal(a.read(a.config), config) || len(left) != 1 {
				t.Errorf("left %q, and the config is %s", left, a.read(a.config))
			}
		})
	}
}

// Run by root, this is also `sudo ring-mcp setup`.
func TestLinkModeAndOwnerStay(t *testing.T) {
	a := newAccount(t, []byte("{}"))
	target := a.home + "/dotfile"
	a.must(os.Rename(a.config, target), os.Symlink("dotfile", a.config))
	before, err := os.Stat(target)
	a.credential = nil
	a.must(err, a.command(a.program, "setup").Run())

	if link, _ := os.Readlink(a.config); link != "dotfile" || !bytes.Contains(a.read(target), []byte(`"ring"`)) {
		t.Errorf("the link is %q and its target holds %s", link, a.read(target))
	}
	modes := map[string]os.FileMode{
		target: 0o640, a.glob(".claude.json.bak-*")[0]: 0o640,
		a.home + "/.claude": 0o700, a.home + "/.claude/settings.json": 0o600,
	}
	for path, mode := range modes {
		info, err := os.Stat(path)
		a.must(err)
		got, want := info.Sys().(*syscall.Stat_t), before.Sys().(*syscall.Stat_t)
		if info.Mode().Perm() != mode || got.Uid != want.Uid || got.Gid != want.Gid {
			t.Errorf("%s is %v %d:%d", path, info.Mode(), got.Uid, got.Gid)
		}
	}
}

func TestNoBackupIsOverwritten(t *testing.T) {
	a := newAccount(t, nil)
	for i := range 4 {
		a.must(os.WriteFile(a.config, fmt.Appendf(nil, `{"n": %d}`, i), 0o600), a.setup().Run())
	}
	kept := map[string]bool{}
	for _, backup := range a.glob(".claude.json.bak-*") {
		kept[string(a.read(backup))] = true
	}
	if len(kept) != 4 {
		t.Errorf("the backups hold %v", kept)
	}
}

func TestAnInterruptEndsTheWaitForALock(t *testing.T) {
	a := newAccount(t, []byte("{}"))
	held := a.home + "/.cursor/mcp.json.lock"
	a.must(a.command("/bin/mkdir", "-p", held).Run())
	cmd := a.command(a.program, "setup", "--minimal", "--client", "claude-code,cursor,zed")
	out, err := cmd.StdoutPipe()
	a.must(err, cmd.Start())
	_, err = out.Read(make([]byte, 1)) // the first client is done
	a.must(err, cmd.Process.Signal(os.Interrupt))
	report, _ := io.ReadAll(out)
	if written := append(a.glob(".cursor/*.json"), a.glob(".config/zed/*")...); cmd.Wait() == nil || len(written) > 0 {
		t.Errorf("it went on to write %q:\n%s", written, report)
	}
}

func TestKilledAtAnyMoment(t *testing.T) {
	before := bigConfig(2)
	a := newAccount(t, before)
	start := time.Now()
	a.must(a.setup().Run())
	span, after := time.Since(start), a.read(a.config)

	random := rand.New(rand.NewPCG(1, 2))
	age := func() {
		for _, path := range append(a.glob("*.lock"), a.glob("*.tmp")...) {
			a.must(os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
		}
	}
	for range 40 {
		cmd := a.setup()
		a.must(os.WriteFile(a.config, before, 0o600), cmd.Start())
		time.Sleep(time.Duration(random.Int64N(int64(span)))) // picks the moment
		_, _ = cmd.Process.Kill(), cmd.Wait()
		if now := a.read(a.config); !bytes.Equal(now, before) && !bytes.Equal(now, after) {
			t.Fatalf("the config is neither the old nor the new: %d bytes", len(now))
		}
		for _, backup := range a.glob(".claude.json.bak-*") {
			if !bytes.Equal(a.read(backup), before) {
				t.Fatalf("%s is partial", backup)
			}
			a.must(os.Remove(backup))
		}
		age()
	}
	a.must(os.WriteFile(a.config, before, 0o600), a.setup().Run())
	if litter := append(a.glob("*.lock"), a.glob("*.tmp")...); len(litter) > 0 {
		t.Errorf("a later run left %q", litter)
	}
}

// The test plays a running Claude Code: lock, read, add a key, rename.
func TestRacingAClientLosesNoKey(t *testing.T) {
	a := newAccount(t, []byte("{}"))
	for round := range 10 {
		a.must(os.WriteFile(a.config, []byte("{}"), 0o600))
		done := make(chan error, 2)
		for range cap(done) {
			go func() { done <- a.setup().Run() }()
		}
		config, written := map[string]any{}, 0
		for len(done) < cap(done) {
			if os.Mkdir(a.config+".lock", 0o700) != nil {
				continue
			}
			clear(config)
			a.must(json.Unmarshal(a.read(a.config), &config))
			config[fmt.Sprint("key", written)] = true
			text, err := json.Marshal(config)
			a.must(err, atomicfile.Replace(a.config, text), os.Remove(a.config+".lock"))
			written++
			time.Sleep(2 * time.Millisecond) // a client does not hold the lock all the time
		}
		clear(config)
		a.must(<-done, <-done, json.Unmarshal(a.read(a.config), &config))
		if config["mcpServers"] == nil || len(config) != written+1 {
			t.Fatalf("round %d: after %d keys and setup, the config is %v", round, written, config)
		}
	}
}

func BenchmarkSetup(b *testing.B) {
	for _, megabytes := range []int{5, 50} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			config := bigConfig(megabytes)
			a := newAccount(b, config)
			b.SetBytes(int64(len(config)))
			for b.Loop() {
				b.StopTimer()
				a.must(os.WriteFile(a.config, config, 0o600))
				b.StartTimer()
				a.must(a.setup().Run())
			}
		})
	}
}
