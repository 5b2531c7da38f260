package ask

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

var (
	errDaemonEnded = errors.New("the daemon keeps ending before the ring is answered: see daemon.log in the spool")
	errOlderDaemon = errors.New(ring.OtherVersion)
)

// daemons holds, for each spool, a context that lasts as long as its daemon. All waits share it.
var daemons = struct {
	sync.Mutex
	byDir map[string]context.Context
}{byDir: map[string]context.Context{}}

func ensureDaemon(files *ipc.Spool) context.Context {
	daemons.Lock()
	defer daemons.Unlock()
	if life := daemons.byDir[files.Dir]; life != nil && life.Err() == nil {
		return life
	}
	life, end := context.WithCancelCause(context.Background())
	daemons.byDir[files.Dir] = life
	go func() {
		start := launch.DaemonWithWindow
		if files.LeaseLeft() > 0 || config.Snooze.Holds() { // the ring is likely to need no window here
			start = launch.Daemon
		}
		if err := start(files, config.Display()); err != nil {
			time.Sleep(ipc.RepairDelay) // the next try is no use sooner
			end(err)
			return
		}
		files.AwaitUnserved()
		end(errDaemonEnded)
	}()
	return life
}

// sameFailure is the time within which several ends of the daemon count as one:
// while a cleaner is at work, each new daemon finds nothing to do and leaves.
const sameFailure = ipc.RepairTime

// A restarter restarts the daemon for one ring.
type restarter struct {
	life context.Context
	ends launch.Failures
}

// keepRunning returns an error once another try would not help.
func (k *restarter) keepRunning(s spool) error {
	if k.life != nil && k.life.Err() == nil {
		return nil
	}
	if n := len(k.ends); k.life != nil && (n == 0 || time.Since(k.ends[n-1]) >= sameFailure) {
		k.ends = append(k.ends, time.Now())
	}
	if k.ends.AreTooMany(time.Now()) {
		return context.Cause(k.life)
	}
	k.life = s.daemon()
	return nil
}
