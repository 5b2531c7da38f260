// Package notify shows the system's own notification, for when Ring's window
// cannot open. A ring's text travels over D-Bus or in the environment: never as
// script, and never as an argument, which every user of the machine can read.
package notify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	checkTimeout = 5 * time.Second
	// pipeGrace ends the wait for output that a notifier's child holds open.
	pipeGrace = 100 * time.Millisecond
	// maxBody keeps a toast under its size limit, and a dialog's button on screen.
	maxBody = 500
)

// Send shows a notification, and gives up when ctx ends.
func Send(ctx context.Context, title, body string) error {
	return send(ctx, ring.Reveal(title), ring.Reveal(body)) // neither D-Bus, a variable nor XML can carry every control character
}

// Check reports why Send would fail, without showing anything.
func Check() error {
	ctx, cancel := context.WithTimeout(context.Background(), checkTimeout)
	defer cancel()
	return check(ctx)
}

// environWith is this process's environment and the text, for a script to read.
func environWith(title, body string) []string {
	return append(os.Environ(), "RING_NOTIFY_TITLE="+title, "RING_NOTIFY_BODY="+ring.Shorten(body, maxBody))
}

func run(ctx context.Context, cmd *exec.Cmd) error {
	cmd.WaitDelay = pipeGrace
	output, err := cmd.CombinedOutput()
	return explain(ctx, cmd, output, err)
}

// explain turns the end of a notifier into an error for the user, or nil.
func explain(ctx context.Context, cmd *exec.Cmd, output []byte, err error) error {
	name := filepath.Base(cmd.Path)
	switch {
	case err == nil, errors.Is(err, exec.ErrWaitDelay):
		return nil
	case errors.Is(err, exec.ErrNotFound):
		return fmt.Errorf("%s was not found: %s", name, installHint)
	case ctx.Err() != nil:
		return fmt.Errorf("%s did not finish in time: %w", name, ctx.Err())
	case len(output) == 0:
		return fmt.Errorf("%s failed: %w", name, err)
	default:
		return fmt.Errorf("%s failed (%w): %s", name, err, strings.Join(strings.Fields(string(output)), " "))
	}
}
