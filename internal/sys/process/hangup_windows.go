package process

import (
	"os"
)

// WatchHangUp returns a function that blocks until the client has exited,
// since Windows cannot watch a pipe for its reader.
func WatchHangUp(*os.File) (awaitHangUp func()) {
	parent, err := os.FindProcess(int(ID(os.Getpid()).Parent())) // os.Getppid would list every process
	return func() {
		if err != nil {
			select {} // it cannot be watched, so a failed write will have to tell
		}
		_, _ = parent.Wait()
	}
}
