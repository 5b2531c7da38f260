package process

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// WatchHangUp returns a function that blocks for as long as out has a reader,
// as a plain file always does.
func WatchHangUp(out *os.File) (awaitHangUp func()) {
	watch := []unix.PollFd{{Fd: int32(out.Fd())}} // a hang-up is reported unasked
	return func() {
		_, err := unix.Poll(watch, -1)
		for errors.Is(err, unix.EINTR) {
			_, err = unix.Poll(watch, -1)
		}
		if err != nil || watch[0].Revents&(unix.POLLHUP|unix.POLLERR) == 0 {
			select {} // it cannot be watched, so a failed write will have to tell
		}
	}
}
