package hook

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// programVariable marks a hook's copy in the background, and holds the client's process id.
const programVariable = "RING_HOOK_CLIENT"

// IsInBackground reports whether this process is such a copy.
func IsInBackground() bool { return os.Getenv(programVariable) != "" }

func findProgram() process.ID {
	if id, err := strconv.Atoi(os.Getenv(programVariable)); err == nil {
		return process.ID(id)
	}
	return process.Caller()
}

// continueInBackground hands the event to a copy of this hook, which the client
// does not wait for. It returns once later events can reach the copy.
func (h handler) continueInBackground(payload string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	cmd := exec.Command(self, os.Args[1:]...)
	cmd.Env = append(os.Environ(), fmt.Sprint(programVariable, "=", h.program))
	cmd.Stdin = strings.NewReader(payload)
	cmd.SysProcAttr = process.Detached()
	ready, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return fmt.Errorf("cannot wait for the prompt in the background: %w", err)
	}
	_, err = io.Copy(io.Discard, ready)
	return err
}
