package idle

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// query reads HIDIdleTime, which is in nanoseconds.
func query(ctx context.Context) (idle time.Duration, err error) {
	out, err := exec.CommandContext(ctx, "/usr/sbin/ioreg", "-r", "-d", "1", "-c", "IOHIDSystem").Output()
	if err != nil {
		return 0, err
	}
	_, value, _ := strings.Cut(string(out), `"HIDIdleTime" = `)
	_, err = fmt.Sscan(value, &idle)
	return idle, err
}
