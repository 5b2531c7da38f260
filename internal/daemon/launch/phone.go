package launch

import (
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const phoneName = "ring-mcp-phone"

// Phone starts the phone's surface, as a child of this process.
func Phone(spool *ipc.Spool, display ring.Display) (Process, error) {
	path, err := PhonePath()
	if err != nil {
		return Process{}, err
	}
	return start(spool, display, startChild, path)
}

// PhonePath finds that program beside this one.
func PhonePath() (string, error) { return beside(phoneName) }
