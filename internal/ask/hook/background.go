package hook

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

const (
	// programVariable marks a hook's copy in the background, and holds the client's process id.
	programVariable = "RING_HOOK_CLIENT"
	// handoverVariable holds a handover.
	handoverVariable = "RING_HOOK_TURN"
)

// A handover is the end of a turn that is not held, which a copy is to follow. It holds no text of the session's.
type handover struct {
	Waiter session.Waiter
	Report session.Report
	// NoReply is empty if the copy can send the session a reply, or the answers to the rings in Await.
	NoReply string
	Await   []string
	// At is the event's.
	At time.Time
	// InSight is since when the terminal has been in front.
	InSight time.Time
}

// IsInBackground reports whether this process is such a copy.
func IsInBackground() bool { return os.Getenv(programVariable) != "" }

func findProgram() process.ID {
	if id, err := strconv.Atoi(os.Getenv(programVariable)); err == nil {
		return process.ID(id)
	}
	return process.Caller()
}

func findHandover() (turn handover, found bool) {
	return turn, json.Unmarshal([]byte(os.Getenv(handoverVariable)), &turn) == nil
}

// continueInBackground hands the event to a copy of this hook, which the client
// does not wait for. It returns once later events can reach the copy.
func (h handler) continueInBackground() error {
	ready, err := h.startCopy()
	if err == nil {
		_, err = io.Copy(io.Discard, ready)
	}
	return err
}

// handOver need not wait for the copy, since its waiter is listed already.
func (h handler) handOver(turn handover) error {
	turn.At = h.At
	text, _ := json.Marshal(turn) // it holds only text, numbers and times
	_, err := h.startCopy(handoverVariable + "=" + string(text))
	return err
}

func (h handler) startCopy(variables ...string) (out io.Reader, err error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self, os.Args[1:]...)
	cmd.Env = append(append(os.Environ(), variables...), fmt.Sprint(programVariable, "=", h.program))
	cmd.SysProcAttr = process.Detached()
	in, err := cmd.StdinPipe()
	if err == nil {
		defer in.Close()
		out, err = cmd.StdoutPipe()
	}
	if err == nil {
		err = cmd.Start()
	}
	if err == nil {
		_, err = io.WriteString(in, h.payload)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot go on in the background: %w", err)
	}
	return out, nil
}
