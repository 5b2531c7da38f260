package ask

import (
	"context"

	"github.com/ring-mcp/ring-mcp/ipc"
)

// A spool is an ipc.Spool with the two operations that wait, which tests replace.
type spool struct {
	*ipc.Spool
	// watch is that of ipc.Outbox.
	watch func(id string) (changed <-chan struct{}, stop func())
	// daemon sees that one runs. The context ends when it has gone: with
	// errDaemonEnded, or with why none could start.
	daemon func() context.Context
}

func openSpool() (spool, error) {
	files, err := ipc.Open()
	if err != nil {
		return spool{}, err
	}
	return watchSpool(files)
}

// reachable returns the spool for a new ring, which in a sandbox may be another.
func (s spool) reachable() (spool, error) {
	files, err := s.Reachable()
	if err != nil || files == s.Spool {
		return s, err
	}
	return watchSpool(files)
}

func watchSpool(files *ipc.Spool) (spool, error) {
	outbox, err := files.Outbox()
	if err != nil {
		return spool{}, err
	}
	return spool{files, outbox.Watch, func() context.Context { return ensureDaemon(files) }}, nil
}
