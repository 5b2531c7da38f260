package notify

import (
	"context"
	"os/exec"
)

// Sent says what is known once Send has succeeded.
const Sent = "macOS was asked to show a dialog"

const installHint = "add /usr/bin to PATH"

// send opens a dialog, because macOS drops osascript's notifications, and
// reports no error, until the user has allowed those of Script Editor.
func send(ctx context.Context, title, body string) error { return showDialog(ctx, title, body) }

func check(ctx context.Context) error {
	return run(ctx, exec.CommandContext(ctx, "osascript", "-e", "return"))
}
