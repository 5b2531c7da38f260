//go:build linux

package desk

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// A Terminal is a program on a pseudo-terminal. Out holds all that it has printed.
type Terminal struct {
	*Process
	keys io.Writer
	seen int
}

// StartInTerminal runs cmd with typedAhead already waiting to be read.
func (d *Desk) StartInTerminal(cmd *exec.Cmd, typedAhead string) *Terminal {
	d.T.Helper()
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	Must(d.T, err)
	d.T.Cleanup(func() { _ = master.Close() })
	Must(d.T, unix.IoctlSetPointerInt(int(master.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(master.Fd()), unix.TIOCGPTN)
	Must(d.T, err)
	tty, err := os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	Must(d.T, err)
	defer tty.Close()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	_, err = master.WriteString(typedAhead)
	Must(d.T, err)
	t := &Terminal{Process: d.Start(cmd), keys: master}
	go func() { _, _ = io.Copy(&t.Out, master) }()
	return t
}

// Type sends keys. Enter is "\r".
func (t *Terminal) Type(keys string) {
	t.desk.T.Helper()
	_, err := io.WriteString(t.keys, keys)
	Must(t.desk.T, err)
}

// Expect waits for each text in turn, after the last that was expected.
func (t *Terminal) Expect(texts ...string) {
	t.desk.T.Helper()
	defer func() {
		if t.desk.T.Failed() {
			t.desk.T.Logf("the terminal shows:\n%s", &t.Out)
		}
	}()
	for _, text := range texts {
		t.desk.Await(text, func() bool { return strings.Contains(t.Out.String()[t.seen:], text) })
		t.seen += strings.Index(t.Out.String()[t.seen:], text) + len(text)
	}
}
