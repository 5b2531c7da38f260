package link

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// maxStderrLines bounds what one connection's stderr may put on the terminal.
	maxStderrLines = 20
	exitLimit      = time.Second
)

// HostOf guesses a machine's name from the command that reaches it.
func HostOf(command []string) string {
	for _, arg := range slices.Backward(command[1:]) {
		if strings.Trim(arg, "0123456789 ") != "" && arg != "env" && !strings.HasPrefix(arg, "-") && !strings.ContainsAny(arg, "=/") {
			return arg
		}
	}
	return strings.TrimSuffix(filepath.Base(command[0]), ".exe")
}

// A transport is the running command, and the connection over its streams.
type transport struct {
	*conn
	cmd   *exec.Cmd
	pipes []io.Closer
	// exited closes when the command has ended and stderrText is complete.
	exited     chan struct{}
	stderrText string
	isMuted    atomic.Bool
}

func (a *attacher) start() (*transport, error) {
	if _, err := exec.LookPath(a.Command[0]); err != nil {
		return nil, fmt.Errorf("%w: install it, or give its full path", err)
	}
	cmd := survivingCtrlC(slices.Concat(a.Command, []string{a.Program, "relay"}))
	stdin, stdinErr := cmd.StdinPipe()
	stdout, farEnd, stdoutErr := os.Pipe() // unlike StdoutPipe, it can be read to its end after Wait
	if err := errors.Join(stdinErr, stdoutErr); err != nil {
		return nil, err
	}
	defer farEnd.Close()
	stderrReader, stderr := io.Pipe()
	cmd.Stdout = farEnd
	cmd.Stderr = stderr
	cmd.WaitDelay = exitLimit
	if err := cmd.Start(); err != nil {
		return nil, errors.Join(err, stdout.Close())
	}
	t := &transport{conn: newConn(stdout, stdin, attachMark, relayMark), cmd: cmd, pipes: []io.Closer{stdin, stdout}, exited: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // explain reads the exit code
		_ = stderr.Close()
	}()
	go func() {
		defer close(t.exited)
		lines := bufio.NewScanner(stderrReader)
		for n := 0; n < maxStderrLines && lines.Scan() && !t.isMuted.Load(); n++ {
			t.stderrText += strings.ToLower(lines.Text()) + "\n"
			a.logf("%s: %s", a.Host, ring.Shorten(lines.Text(), 300))
		}
		_, _ = io.Copy(io.Discard, stderrReader)
	}()
	return t, nil
}

func (t *transport) awaitExit() bool {
	select {
	case <-t.exited:
		return true
	case <-time.After(exitLimit):
		return false
	}
}

// stop is gentle at first, so that a password prompt can restore the terminal.
func (t *transport) stop() {
	t.Cut(nil)
	for _, pipe := range t.pipes {
		_ = pipe.Close()
	}
	terminate(t.cmd.Process)
	if !t.awaitExit() {
		_ = t.cmd.Process.Kill()
	}
}

// explain says why no relay answered, and what to do about it.
func (a *attacher) explain(t *transport, cause error) error {
	byHand := fmt.Sprintf("check that `%s %s --version` works", strings.Join(a.Command, " "), a.Program)
	if !t.awaitExit() {
		return fmt.Errorf("%w: %s", cause, byHand)
	}
	said := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(t.stderrText, phrase) })
	}
	switch code := t.cmd.ProcessState.ExitCode(); {
	case code == 127 || (said(strings.ToLower(a.Program)) && said("not found", "not recognized", "no such file")):
		return fmt.Errorf("%s was not found there. If it is not installed, copy the one static program over. "+
			"If it is, it is not on the PATH of a non-interactive shell: add --program with its full path", a.Program)
	case code == 255 && said("permission denied", "authentication", "host key"):
		return fmt.Errorf("the login failed: load a key with ssh-add or fix the login, then %s", byHand)
	}
	return fmt.Errorf("the command ended (%v) before a relay answered: %s", t.cmd.ProcessState, byHand)
}
