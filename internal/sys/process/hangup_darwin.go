package process

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

// WatchHangUp returns a function that blocks for as long as out has a reader,
// as a plain file always does.
func WatchHangUp(out *os.File) (awaitHangUp func()) {
	fd := int(out.Fd())
	return func() {
		if !awaitEOF(fd) {
			select {} // it cannot be watched, so a failed write will have to tell
		}
	}
}

// awaitEOF watches only the direction in which we write. poll would also report
// a client that has shut down its own sending side, as Bun does.
func awaitEOF(fd int) bool {
	queue, err := unix.Kqueue()
	if err != nil {
		return false
	}
	defer func() { _ = unix.Close(queue) }()
	events := make([]unix.Kevent_t, 1)
	// With EV_CLEAR, "there is room to write" comes once for each change.
	unix.SetKevent(&events[0], fd, unix.EVFILT_WRITE, unix.EV_ADD|unix.EV_CLEAR)
	if _, err := unix.Kevent(queue, events, nil, nil); err != nil {
		return errors.Is(err, unix.EPIPE) // a pipe whose reader has already gone
	}
	for events[0].Flags&unix.EV_EOF == 0 {
		if _, err := unix.Kevent(queue, nil, events, nil); err != nil && !errors.Is(err, unix.EINTR) {
			return false
		}
	}
	return true
}
