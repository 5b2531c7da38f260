package surface

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	// dialLimit is long enough for a daemon to listen again after a temp cleaner.
	dialLimit = 3 * time.Second
	dialPause = 2 * time.Millisecond
)

// Connect returns a client of the spool's daemon, and starts one whenever none runs.
func Connect(spool *ipc.Spool, identity Identity) *Client {
	if identity.Surface == ring.Window {
		status, _ := process.ID(os.Getpid()).Status() // without it, a window that hangs is only replaced
		identity.Process = ring.Process{ID: uint32(status.ID), Started: status.Started}
	}
	self := spool.NewSurface()
	dial := func() (io.ReadWriteCloser, error) {
		for start := time.Now(); ; time.Sleep(dialPause + time.Since(start)/10) {
			conn, err := reach(spool, self, identity)
			if err == nil || time.Since(start) > dialLimit {
				return conn, err
			}
		}
	}
	return NewClient(self.Name, identity, dial, self.Close)
}

func reach(spool *ipc.Spool, self *ipc.Owner, identity Identity) (io.ReadWriteCloser, error) {
	if err := self.Hold(); err != nil {
		return nil, err
	}
	if err := launch.Daemon(spool, identity.Display); err != nil {
		return nil, err
	}
	conn, err := spool.Dial()
	if err != nil {
		return nil, fmt.Errorf("the daemon cannot be reached (%w): see daemon.log in the spool", err)
	}
	return conn, nil
}
