package ipc

import (
	"errors"
	"os"
	"time"
)

// ErrServed means that another daemon is running.
var ErrServed = errors.New("another Ring daemon is already running")

const (
	electionLock = "daemon.lock"
	servingLock  = "serving.lock"
	// changeoverLimit is how long a daemon may be seen with one lock of its two.
	changeoverLimit = 2 * time.Second
)

// daemonLocks are the two locks of the one daemon. Only daemons touch the election
// lock, and the winner then takes the serving lock, which askers probe. With a
// single lock, a probe could make a daemon lose.
type daemonLocks struct {
	election, serving lock
}

func (s *Spool) newDaemonLocks() daemonLocks {
	return daemonLocks{lock{path: s.path(electionLock)}, lock{path: s.path(servingLock)}}
}

func (s *daemonLocks) take() error {
	for start := time.Now(); time.Since(start) < changeoverLimit; time.Sleep(time.Millisecond) {
		won, err := s.election.try()
		switch occupied := !s.serving.isIntact() && isHeld(s.serving.path); {
		case err != nil:
			return err
		case won && !occupied:
			return s.serving.take()
		case !won && occupied:
			return ErrServed
		}
		// Another daemon is arriving or dying. Giving up now could leave none.
	}
	return ErrServed
}

func (s *daemonLocks) release() {
	s.serving.release()
	s.election.release()
}

// Served reports whether a daemon is running.
func (s *Spool) Served() bool { return isHeld(s.path(servingLock)) }

// AwaitUnserved blocks until no daemon is running. A lock whose file has gone is
// a cleaner's doing, so the daemon gets time to take it again.
func (s *Spool) AwaitUnserved() {
	path := s.path(servingLock)
	for again := true; again; again = s.Served() {
		awaitRelease(path)
		if _, err := os.Lstat(path); err != nil {
			time.Sleep(RepairTime)
		}
	}
}
