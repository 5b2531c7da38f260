//go:build linux

package main

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestSnoozeAndMuteRefuseBadTimesAndAgents(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	d.MustFail("with its unit", "snooze", "10")
	d.MustFail("up to 1 d", "snooze", "25h")
	d.MustFail("up to 7 d", "mute", "forever")
	d.Run("ring-mcp", "snooze")
	desk.MustContain(t, d.Run("ring-mcp", "show"), "not put away")
	d.MustFail("no ring is open", "show")
	d.Setenv("CLAUDECODE=1")
	d.MustFail("coding agent's shell", "snooze")
	d.MustFail("coding agent's shell", "mute")
}
