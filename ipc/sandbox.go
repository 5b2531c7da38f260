package ipc

import (
	"fmt"

	"github.com/ring-mcp/ring-mcp/internal/agent"
)

// sandboxFolder is a spool inside the spool, for daemons that start in a sandbox.
const sandboxFolder = "sandbox"

// CheckServable says why this process may not start the spool's daemon. One in a
// sandbox would take everyone's rings, and might be unable to show or record them.
func (s *Spool) CheckServable() error {
	if sandbox := agent.Sandbox(); sandbox != "" && !s.isSandboxed {
		return fmt.Errorf("no Ring daemon is running, and none may start in %s: run this outside it", sandbox)
	}
	return nil
}

// Reachable returns the spool in which this process's new ring can find a daemon.
func (s *Spool) Reachable() (*Spool, error) {
	if s.CheckServable() == nil || s.Served() {
		return s, nil
	}
	own, err := openAt(s.path(sandboxFolder))
	if err != nil {
		return nil, err
	}
	own.isSandboxed = true
	return own, nil
}
