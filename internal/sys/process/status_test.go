package process

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestAChildIsSeenWithItsVariablesUntilItEnds(t *testing.T) {
	cmd := exec.Command(os.Args[0], "child")
	cmd.Env = append(os.Environ(), "PANE=é=7")
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = stdout.Read(make([]byte, 1)) // it has started
	child := ID(cmd.Process.Pid)
	if lineage := child.Lineage(); len(lineage) < 2 || lineage[1].ID != ID(os.Getpid()) || lineage[0].Name != "process.test" || lineage[0].Started == 0 {
		t.Errorf("the lineage is %+v", lineage)
	}
	if got := child.Getenv("PANE"); got != "é=7" || filepath.Base(child.Executable()) != filepath.Base(os.Args[0]) || child.IsConfined() {
		t.Errorf("got the variable %q and the program %q", got, child.Executable())
	}
	_ = stdin.Close()
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	if _, runs := child.Status(); runs {
		t.Error("a child that has ended has a status")
	}
}
