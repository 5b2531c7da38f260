package ipc

import (
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// addressFile is how surfaces find the daemon. The spool is private, so only
// the user's own processes can.
const addressFile = "daemon.address"

// Connections delivers each surface that connects.
func (in *Inbox) Connections() <-chan io.ReadWriteCloser { return in.connections }

// takeLocks takes the locks and listens. After a cleaner, it does again whichever was undone.
func (in *Inbox) takeLocks() error { return in.spool.create(in.lockAndListen) }

func (in *Inbox) lockAndListen() error {
	wasHeld := in.locks.serving.isIntact()
	if err := in.locks.take(); err != nil {
		return err
	}
	if !wasHeld {
		in.lockedAt = time.Now()
		atomicfile.Interrupt(in.spool.path(responses)) // see respond
	}
	if in.hasAddress() {
		return nil
	}
	path := in.spool.path(addressFile)
	in.stopListening()
	_ = os.Remove(path) // left by a daemon that was killed
	listener, err := in.spool.listen()
	if err != nil {
		return fmt.Errorf("cannot listen at %s (%w): set RING_SPOOL_DIR to a folder on a local disk", path, err)
	}
	in.listener = listener
	in.address, _ = os.Lstat(path) // if it has gone already, a repair is on its way
	go in.accept(listener)
	return nil
}

// hasAddress reports whether the file is still this daemon's. After a cleaner,
// another may have had the locks for a moment, and left its own.
func (in *Inbox) hasAddress() bool {
	now, err := os.Lstat(in.spool.path(addressFile))
	return err == nil && in.listener != nil && in.address != nil && os.SameFile(now, in.address) && now.ModTime().Equal(in.address.ModTime())
}

func (in *Inbox) releaseLocks() {
	if in.hasAddress() {
		_ = os.Remove(in.spool.path(addressFile))
	}
	in.stopListening()
	in.locks.release()
}

func (in *Inbox) stopListening() {
	if in.listener != nil {
		_ = in.listener.Close()
		in.listener = nil
	}
}

func (in *Inbox) accept(listener net.Listener) {
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil { // out of descriptors, perhaps
			time.Sleep(RepairDelay)
			continue
		}
		select {
		case in.connections <- conn:
		case <-in.closed:
			_ = conn.Close()
		}
	}
}
