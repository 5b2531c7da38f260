package daemon

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/daemon/notify"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// Run serves the user's spool, unless another daemon does.
func Run(ctx context.Context) error {
	spool, err := ipc.Open()
	if err != nil {
		return err
	}
	if err := spool.CheckServable(); err != nil {
		return err
	}
	inbox, err := spool.Serve()
	if errors.Is(err, ipc.ErrServed) {
		return nil
	}
	if err != nil {
		return err
	}
	defer history.SweepFiles(spool.Drafts)
	defer inbox.Close()
	go func() {
		for range time.Tick(time.Hour) { // a relay keeps a daemon for weeks
			history.SweepFiles(spool.Drafts)
		}
	}()
	Serve(ctx, realHost{inbox, launch.OpenLog(spool), spool})
	spool.Surfaces() // clears away the locks of windows that were killed
	return nil
}

// A realHost is the Host of a daemon that runs as a program.
type realHost struct {
	*ipc.Inbox
	*launch.Log
	spool *ipc.Spool
}

func (m realHost) Surfaces() []string { return m.spool.Surfaces() }

func (realHost) Display() ring.Display { return config.Display() }

func (m realHost) StartWindow(display ring.Display) (launch.Process, error) {
	return launch.Window(m.spool, display)
}

func (realHost) Kill(window ring.Process) {
	if status, _ := process.ID(window.ID).Status(); status.Started != window.Started {
		return // it has ended, or its id is from another container
	}
	if running, err := os.FindProcess(int(window.ID)); err == nil {
		_ = running.Kill()
	}
}

func (realHost) IsPaired() bool { return pairing.Exists() }

func (m realHost) StartPhone(display ring.Display) (launch.Process, error) {
	return launch.Phone(m.spool, display)
}

func (realHost) Choices() config.Choices { return config.ReadFile().Choices }

func (realHost) LastPause(kind config.PauseKind) ring.Pause { return kind.Last() }

func (realHost) SavePause(kind config.PauseKind, pause ring.Pause) {
	if kind.Last() == pause { // a command has saved it
		return
	}
	if err := kind.Save(pause); err != nil {
		fmt.Fprintf(os.Stderr, "ring-mcp: the %s ends with this daemon, because it cannot be saved: %v\n", kind, err)
	}
}

func (realHost) Record(entry history.Entry, replaced time.Time) error {
	return history.Record(entry, replaced)
}

func (realHost) Find(id string) (history.Entry, bool) { return history.Find(id) }

func (realHost) Announce(request ring.Request, cause string) ring.Outcome {
	return notify.Announce(request, cause)
}

func (realHost) TellLoss(title, why string) { notify.TellLoss(title, why) }

func (m realHost) Earlier(id string, request ring.Request) (ring.Outcome, bool) {
	if state := m.spool.Look(id); state.Ended {
		return state.Outcome, true
	}
	return history.OutcomeOf(id, request)
}
