// Package idle says how long ago the person last used the keyboard or the mouse, in any program.
package idle

import (
	"context"
	"time"
)

// replyLimit is for a display that has stalled.
const replyLimit = time.Second

// Time reports false where the system does not say.
func Time() (idle time.Duration, known bool) {
	ctx, cancel := context.WithTimeout(context.Background(), replyLimit)
	defer cancel()
	answer := make(chan time.Duration, 1)
	go func() {
		if idle, err := query(ctx); err == nil {
			answer <- idle
		} else {
			cancel()
		}
	}()
	select {
	case idle = <-answer:
		return idle, true
	case <-ctx.Done():
		return 0, false
	}
}
