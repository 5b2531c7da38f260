package process

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"testing"
)

func TestMain(m *testing.M) {
	if slices.Contains(os.Args, "child") {
		fmt.Println()
		_, _ = io.Copy(io.Discard, os.Stdin)
		return
	}
	m.Run()
}

func TestAChildIsSeenWithItsArguments(t *testing.T) {
	cmd := exec.Command(os.Args[0], "child", `two "words"`, "-p")
	stdin, _ := cmd.StdinPipe()
	stdout, _ := cmd.StdoutPipe()
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	_, _ = stdout.Read(make([]byte, 1)) // it has started
	self, child := ID(os.Getpid()), ID(cmd.Process.Pid)
	if !slices.Equal(child.Args(), cmd.Args) || child.Parent() != self || !slices.Contains(self.Children(), child) {
		t.Errorf("got arguments %q, parent %d and children %d", child.Args(), child.Parent(), self.Children())
	}
	_ = stdin.Close()
	if err := cmd.Wait(); err != nil {
		t.Fatal(err)
	}
	if slices.Contains(self.Children(), child) {
		t.Error("a child that has ended is still listed")
	}
}
