package selftest

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// A rig is the scratch folder, the programs that run in it, and what earlier checks have seen.
type rig struct {
	ctx   context.Context
	dir   string
	spool *ipc.Spool
	env   []string

	server  *exec.Cmd
	session *mcp.ClientSession
	probe   *child
	desktop probe.Description
	// audio is "ok", or why no device opens.
	audio string

	hasBackdrop bool
	// backdrop holds the counts that the backdrop should have.
	backdrop        probe.View
	wasShortcutHeld bool

	// These are about the latest call to the server.
	results <-chan string
	result  *string    // nil until it has ended
	draft   ring.Draft // what has been entered in its ring
}

func newRig(ctx context.Context) (*rig, error) {
	dir, err := os.MkdirTemp("", "ring-self-test-")
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, err
	}
	r := &rig{ctx: ctx, dir: dir, spool: &ipc.Spool{Dir: filepath.Join(dir, "spool")}, desktop: probe.Description{Name: "no display"}}
	// This leaves out the person's settings, and the marks of an agent's shell.
	r.env = append(config.DesktopEnv(config.Display(), r.spool.Dir), config.SelfTestVariable+"="+dir)
	for _, role := range []probe.Role{probe.Daemon, probe.Window} {
		if err := os.Mkdir(filepath.Join(dir, string(role)), 0o700); err != nil {
			return nil, errors.Join(err, os.RemoveAll(dir))
		}
	}
	return r, nil
}

// close ends only processes that this one started, or that signed in to its folder.
func (r *rig) close() {
	r.probe.hangUp()
	if r.session != nil {
		_ = r.server.Process.Kill() // with a ring open, the end of its input would not end it
	}
	// The daemon and the window restart each other, so this goes on until neither is
	// seen for a while. A later one ends by itself, as the folder is gone.
	start := time.Now()
	lastSeen := start
	for time.Since(lastSeen) < 20*poll && time.Since(start) < patience {
		for _, pid := range r.background() {
			_ = kill(pid)
			lastSeen = time.Now()
		}
		time.Sleep(poll)
	}
	_ = os.RemoveAll(r.dir)
}

func kill(pid int) error {
	process, err := os.FindProcess(pid)
	if err != nil {
		return err
	}
	return errors.Join(process.Kill(), process.Release())
}

func (r *rig) background() []int {
	return slices.Concat(probe.Running(r.dir, probe.Daemon), probe.Running(r.dir, probe.Window))
}

// window is the id of the window's process, or zero.
func (r *rig) window() int { return append(probe.Running(r.dir, probe.Window), 0)[0] }

// command prepares the program that find names.
func (r *rig) command(ctx context.Context, find func() (string, error), args ...string) *exec.Cmd {
	path, err := find()
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Env = r.env
	cmd.WaitDelay = time.Second
	if err != nil {
		cmd.Err = err
	}
	return cmd
}

// run returns what a program printed, even if it failed.
func (r *rig) run(find func() (string, error), args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(r.ctx, patience)
	defer cancel()
	var stderr strings.Builder
	cmd := r.command(ctx, find, args...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		err = fmt.Errorf("`%s %s` failed (%w): %s", filepath.Base(cmd.Path), args[0], err, ring.Shorten(stderr.String(), 500))
	}
	return string(out), err
}

func (r *rig) ringMCP(args ...string) string {
	out, err := r.run(launch.MainPath, args...)
	must(err)
	return out
}
