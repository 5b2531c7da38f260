package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/ask/hook"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

const childFlag = "--child"

// isClientsHookCall is false for the copies that a hook starts of itself.
func isClientsHookCall(args []string) bool {
	return len(args) > 0 && args[0] == "hook" && !slices.Contains(args, childFlag) && !hook.IsInBackground()
}

// runHookInChild keeps a crash from deciding anything. On Windows every crash of
// a Go program exits with 2, which clients take for a refusal.
func runHookInChild() {
	self, err := os.Executable()
	if err == nil {
		err = runUntilHangUp(exec.Command(self, append(os.Args[1:], childFlag)...))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "ring-mcp: the hook failed:", err)
	}
}

// runUntilHangUp leaves the child running if the client goes first. The child
// watches this process in turn, and withdraws its ring.
func runUntilHangUp(child *exec.Cmd) error {
	child.Stdin = os.Stdin
	child.Stdout = os.Stdout
	child.Stderr = os.Stderr
	awaitHangUp := process.WatchHangUp(os.Stdout)
	ended := make(chan error, 2)
	go func() { ended <- child.Run() }()
	go func() {
		awaitHangUp()
		ended <- nil
	}()
	return <-ended
}
