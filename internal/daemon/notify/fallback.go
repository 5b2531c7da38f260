package notify

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// This file reaches the person through the system's notifications, when
// no surface can.

// The agent hears of a fallback within five seconds of ringing, of which a
// silent display takes three.
const (
	fallbackTime = 4500 * time.Millisecond
	notifyTime   = 1200 * time.Millisecond
)

// Announce notifies the person of a ring that cannot be shown, and returns its outcome.
func Announce(request ring.Request, cause string) ring.Outcome {
	reason := fmt.Sprintf("Reason: %s. %s To answer rings in a terminal, keep `ring-mcp answer --watch` running in one.",
		strings.TrimSuffix(cause, "."), tryNotifying(request))
	if runtime.GOOS == "linux" && request.Display.Name() == "" {
		reason += " To see this machine's rings on your desktop, run `ring-mcp attach -- ssh HOST` there."
	}
	return ring.Outcome{Status: ring.NotShown, Reason: reason}
}

func tryNotifying(request ring.Request) string {
	ctx, cancel := context.WithTimeout(context.Background(), max(notifyTime, fallbackTime-time.Since(request.Created)))
	defer cancel()
	request = request.Public() // notification centres keep a history too
	if request.Permission {
		request.Message = "Answer in the terminal."
	}
	if err := Send(ctx, request.Title, request.Message); err != nil {
		return fmt.Sprintf("A system notification could not be sent either: %v.", err)
	}
	return Sent + " instead, but it cannot be answered."
}

// TellLoss tells the person that the draft in a tab which has closed was not sent.
func TellLoss(title, why string) {
	tellOfReply("Not sent: "+title, "The ring closed before your reply was sent: "+why+".")
}

// TellDoubt tells the person that an answer may not have reached its asker.
func TellDoubt(title, why string) {
	tellOfReply("Not confirmed: "+title, "Your answer may not have arrived: "+why+".")
}

func tellOfReply(title, body string) {
	ctx, cancel := context.WithTimeout(context.Background(), notifyTime)
	defer cancel()
	if !config.IsHistoryOff() {
		body += " Your reply is in `ring-mcp history`."
	}
	_ = Send(ctx, title, body) // there is no other way to tell
}
