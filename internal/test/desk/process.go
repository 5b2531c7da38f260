//go:build linux

package desk

import (
	"bytes"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"time"
)

// A Process is a program running on the desk.
type Process struct {
	*exec.Cmd
	// Out and Err hold what it has printed, unless the command sent that elsewhere.
	Out, Err Output

	desk   *Desk
	exited chan struct{}
}

// Output is text that a process is still writing.
type Output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *Output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

// Start runs cmd in the background, until the test ends.
func (d *Desk) Start(cmd *exec.Cmd) *Process {
	d.T.Helper()
	p := &Process{Cmd: cmd, desk: d, exited: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout = &p.Out
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.Err
	}
	cmd.WaitDelay = time.Second // a child may inherit the pipes
	Must(d.T, cmd.Start())
	go func() {
		_ = cmd.Wait()
		close(p.exited)
	}()
	d.T.Cleanup(func() {
		p.Stop()
		if strings.Contains(p.Err.String(), "DATA RACE") {
			d.T.Errorf("%s had a data race:\n%s", cmd.Path, &p.Err)
		}
	})
	return p
}

// Exited reports whether the process has ended.
func (p *Process) Exited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

// ExitCode waits for the process to end.
func (p *Process) ExitCode() int {
	p.desk.T.Helper()
	p.desk.Await(p.Path+" to exit", p.Exited)
	return p.ProcessState.ExitCode()
}

// Stop asks the process to end, and kills it if it does not.
func (p *Process) Stop() {
	_ = p.Process.Signal(syscall.SIGTERM)
	select {
	case <-p.exited:
	case <-time.After(3 * time.Second):
		p.Kill()
	}
}

// Kill is kill -9.
func (p *Process) Kill() {
	_ = p.Process.Kill()
	<-p.exited
}
