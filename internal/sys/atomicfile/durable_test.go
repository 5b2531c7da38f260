package atomicfile_test

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Fatalf("%s holds %.40q (%v), want %q", path, got, err, want)
	}
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	for _, err := range errs {
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestReplaceMakesFoldersAndLeavesNoLitter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a", "b", "config")
	check(t, atomicfile.Replace(path, []byte("old")), atomicfile.Replace(path, []byte("new")))
	expectContent(t, path, "new")
	if entries, _ := os.ReadDir(filepath.Dir(path)); len(entries) != 1 {
		t.Errorf("left %v", entries)
	}
}

func TestReplaceFollowsLinksToAFileNotYetMade(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("making a symlink takes a privilege there")
	}
	t.Chdir(t.TempDir())
	check(t, os.MkdirAll("dotfiles/home", 0o700), os.Symlink("dotfiles/home", "home"),
		os.Symlink("../second", "home/config"), os.Symlink("target", "dotfiles/second"),
		atomicfile.Replace("home/config", []byte("new")))
	expectContent(t, "dotfiles/target", "new")

	check(t, os.Symlink("loop", "loop"))
	if atomicfile.Replace("loop", nil) == nil {
		t.Error("a link to itself was written")
	}
}

func TestInstallReplacesARunningProgram(t *testing.T) {
	if os.Getenv("STAY_RUNNING") != "" {
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	self, err := os.Executable()
	check(t, err)
	program, err := os.ReadFile(self)
	path := filepath.Join(t.TempDir(), "bin", "program.exe")
	check(t, err, atomicfile.Install(path, program))

	running := exec.Command(path, "-test.run="+t.Name())
	running.Env = append(os.Environ(), "STAY_RUNNING=1")
	input, err := running.StdinPipe()
	check(t, err, running.Start(), atomicfile.Install(path, []byte("newer")), input.Close(), running.Wait())
	expectContent(t, path, "newer")
}
