//go:build linux && desktop

package e2e

import (
	"context"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// stall is longer than a display may take to accept a connection.
const stall = 4 * time.Second

// slowClient returns a client whose way to the desk's display leads through a
// proxy. That calls hold before it passes on each piece that a connection sends.
// Both are counted from zero.
func slowClient(d *desk.Desk, hold func(connection, piece int)) *desk.Client {
	d.T.Helper()
	direct := d.Env[slices.IndexFunc(d.Env, func(pair string) bool { return strings.HasPrefix(pair, "DISPLAY=") })]
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	desk.Must(d.T, err)
	d.T.Cleanup(func() { _ = listener.Close() })
	relay := func(connection int, program net.Conn) {
		defer program.Close()
		display, err := net.Dial("unix", "/tmp/.X11-unix/X"+strings.TrimPrefix(direct, "DISPLAY=:"))
		if err != nil {
			return
		}
		defer display.Close()
		go func() { _, _ = io.Copy(program, display) }()
		for piece, data := 0, make([]byte, 1<<16); err == nil; piece++ {
			var n int
			n, err = program.Read(data)
			hold(connection, piece)
			_, _ = display.Write(data[:n])
		}
	}
	go func() {
		for connection := 0; ; connection++ {
			program, err := listener.Accept()
			if err != nil {
				return
			}
			go relay(connection, program)
		}
	}()
	d.Setenv(fmt.Sprint("DISPLAY=127.0.0.1:", listener.Addr().(*net.TCPAddr).Port-6000))
	defer d.Setenv(direct)
	return d.Client()
}

func TestADisplayThatIsOnlySlowGetsItsWindow(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	call := slowClient(d, func(connection, piece int) {
		if connection == 0 && piece == 1 { // the first request after the greeting
			time.Sleep(stall)
		}
	}).Ring(titled("a"))
	d.Answer("at last")
	call.Expect("User answered: at last")
}

func TestAWindowThatIsSlowToComeLeavesTheKeysToOneThatOpenedMeanwhile(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	var stalled atomic.Int32
	editorIsOpen, release := context.WithCancel(t.Context())
	defer release()
	slowClient(d, func(connection, piece int) {
		if connection > 0 && piece == 0 { // Gio's
			stalled.Add(1)
			<-editorIsOpen.Done()
		}
	}).Ring(titled("a"))
	d.Await("Gio to connect", func() bool { return stalled.Load() > 0 })
	editor := openNeighbour(d)
	release()
	d.AwaitTabs(1)
	d.PassGuard()
	expectFocusOn(d, editor.id)
}
