package attention

import (
	"context"
	"encoding/binary"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const devicePattern = "/dev/pts/[0-9]*"

// accessTime is zero for another user's terminal, and for one that has never been read.
func accessTime(path string) time.Time {
	var stat unix.Stat_t
	if unix.Stat(path, &stat) != nil || int(stat.Uid) != os.Geteuid() || stat.Atim == stat.Ctim {
		return time.Time{}
	}
	return time.Unix(stat.Atim.Unix())
}

// A notifier has inotify note reads, and looks at the notes only for a sample. So keys in other terminals wake nobody.
type notifier struct {
	notes   int
	watches map[string]int
	read    map[int]time.Time
}

func (n *notifier) isExact() bool { return n.watches != nil }

// notify reports false if inotify's instances or watches are used up.
func (n *notifier) notify(ctx context.Context, path string, tell func()) bool {
	own, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return false
	}
	events := os.NewFile(uintptr(own), "inotify")
	context.AfterFunc(ctx, func() { _ = events.Close() })
	if _, err := unix.InotifyAddWatch(own, path, unix.IN_ACCESS); err != nil {
		return false
	}
	go func() {
		var event [unix.SizeofInotifyEvent]byte
		for _, err := events.Read(event[:]); err == nil; _, err = events.Read(event[:]) {
			if binary.NativeEndian.Uint32(event[4:])&unix.IN_ACCESS != 0 {
				tell()
			}
		}
	}()
	if n.notes, err = unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK); err == nil {
		n.watches, n.read = map[string]int{}, map[int]time.Time{}
	}
	return true
}

func (n *notifier) refresh(now time.Time) {
	var events [256 * unix.SizeofInotifyEvent]byte
	for n.isExact() {
		size, _ := unix.Read(n.notes, events[:])
		if size <= 0 {
			return
		}
		for rest := events[:size]; len(rest) > 0; rest = rest[unix.SizeofInotifyEvent:] {
			if binary.NativeEndian.Uint32(rest[4:])&unix.IN_ACCESS != 0 {
				n.read[int(binary.NativeEndian.Uint32(rest))] = now
			}
		}
	}
}

// readOf starts to note the reads of a terminal that it has not been asked about before.
func (n *notifier) readOf(path string) time.Time {
	if n.isExact() && n.watches[path] == 0 {
		n.watches[path], _ = unix.InotifyAddWatch(n.notes, path, unix.IN_ACCESS) // else its access time must do
	}
	return latest(accessTime(path), n.read[n.watches[path]])
}
