package selftest

import (
	"cmp"
	"runtime"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/sys/seat"
)

// checkAttention asks what a hook asks, while the test's own window is known to be in front.
func checkAttention(r *rig) string {
	s := seat.Open()
	defer s.Close()
	if _, isKnown := s.Idle(); !isKnown {
		end(skipped, "the display does not say when it was last used")
	}
	if runtime.GOOS == "linux" && s.Front() == 0 {
		return "a hook can tell when the desktop was last used; no window manager says what is in front"
	}
	pid := r.probe.cmd.Process.Pid
	r.await(func() string {
		front := s.Front()
		// On macOS a window is named by its app's process, and the probe has no bundle to be listed by.
		isProbe := slices.Contains(s.Windows()(pid), front) || runtime.GOOS == "darwin" && front == uint64(pid)
		return cmp.Or(unless(front != 0, "a hook cannot tell what is in front"), unless(isProbe, "a hook takes another window for the one in front"))
	})
	return "a hook can tell what is in front, and when the desktop was last used"
}
