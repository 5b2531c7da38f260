package launch

import (
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// StandbyCommand is the hidden command of ring-mcp that only restarts a dead daemon.
const StandbyCommand = "standby"

// Standby starts that command, as a child of this process.
func Standby(spool *ipc.Spool, display ring.Display) error {
	path, err := MainPath()
	if err == nil {
		_, err = start(spool, display, startChild, path, StandbyCommand)
	}
	return err
}
