package phone

import (
	"context"
	"os"
	"os/exec"
	"strconv"
	"time"
)

// awakeTime is how long a ring keeps a Mac from idle sleep, in which no answer could reach it.
const awakeTime = time.Hour

// keepAwake covers the newest ring that an agent waits for.
func (p *phone) keepAwake(ctx context.Context) {
	var until time.Time
	for _, e := range p.rings {
		if e.isAwaited() {
			until = later(until, e.opened.Add(awakeTime))
		}
	}
	if until.Equal(p.awakeUntil) {
		return
	}
	if p.letSleep != nil {
		p.letSleep()
	}
	p.awakeUntil = until
	if left := time.Until(until); left >= time.Second {
		ctx, p.letSleep = context.WithCancel(ctx)
		go p.stayAwake(ctx, left)
	}
}

// caffeinate does nothing on a system that lacks macOS's program of that name.
func caffeinate(ctx context.Context, limit time.Duration) {
	seconds := strconv.Itoa(int(limit.Round(time.Second).Seconds()))
	_ = exec.CommandContext(ctx, "caffeinate", "-i", "-t", seconds, "-w", strconv.Itoa(os.Getpid())).Run()
}
