package selftest

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

// A child is a program that reads and writes lines of JSON, and ends with its input.
type child struct {
	name string
	cmd  *exec.Cmd
	in   io.WriteCloser
	// lines closes when the output does.
	lines chan json.RawMessage
}

func (r *rig) start(name string, find func() (string, error), args ...string) *child {
	log, err := r.spool.AppendLog()
	must(err)
	defer log.Close()
	// An interrupt must not kill the probe, which may have the clipboard.
	c := &child{name: name, cmd: r.command(context.Background(), find, args...), lines: make(chan json.RawMessage, 64)}
	c.cmd.Stderr = log
	c.cmd.Dir = os.TempDir()
	in, inErr := c.cmd.StdinPipe()
	out, outErr := c.cmd.StdoutPipe()
	err = errors.Join(inErr, outErr, c.cmd.Start())
	require(err == nil, "%s did not start: %v", name, err)
	c.in = in
	go func() {
		defer close(c.lines)
		for decoder := json.NewDecoder(out); ; {
			var line json.RawMessage
			if decoder.Decode(&line) != nil {
				return
			}
			c.lines <- line
		}
	}()
	return c
}

// send leaves it to receive to tell that the program has gone.
func (c *child) send(message any) { _ = json.NewEncoder(c.in).Encode(message) }

// receive reports whether a line came within the limit.
func (c *child) receive(into any, limit time.Duration) bool {
	select {
	case line, isOpen := <-c.lines:
		require(isOpen, "%s has ended", c.name)
		must(json.Unmarshal(line, into))
		return true
	case <-time.After(limit):
		return false
	}
}

// hangUp ends the input, and reports whether the output then ended. If not, it kills the program.
func (c *child) hangUp() (hasEnded bool) {
	if c == nil {
		return true
	}
	_ = c.in.Close()
	for overdue := time.After(patience / 2); ; {
		select {
		case _, isOpen := <-c.lines:
			if !isOpen {
				return true
			}
		case <-overdue:
			_ = c.cmd.Process.Kill()
			return false
		}
	}
}
