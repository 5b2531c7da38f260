//go:build unix

package notify

import (
	"bytes"
	"context"
	"os/exec"
	"syscall"
	"time"
)

// printenv keeps the text's encoding, which "system attribute" does not. With no
// default button, an Enter meant for another window cannot close the dialog.
const dialogScript = `set theTitle to do shell script "/usr/bin/printenv RING_NOTIFY_TITLE"
set theBody to do shell script "/usr/bin/printenv RING_NOTIFY_BODY"
beep
display dialog theBody with title ("Ring: " & theTitle) buttons {"Close"} with icon note giving up after 3600`

// refusalTime is how long osascript is given to fail, as it does with no desktop.
const refusalTime = time.Second

// showDialog leaves a macOS dialog on screen, which outlives this process.
// It is built on Linux too, to be tested there.
func showDialog(ctx context.Context, title, body string) error {
	var stderr bytes.Buffer
	cmd := exec.Command("osascript", "-e", dialogScript)
	cmd.Env = environWith(title, body)
	cmd.Stderr = &stderr
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return explain(ctx, cmd, nil, err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		return explain(ctx, cmd, stderr.Bytes(), err)
	case <-time.After(refusalTime):
	case <-ctx.Done():
	}
	return nil
}
