package ipc

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// writingTime is how long a broken request may stay unchanged before its
// writer is taken to have finished.
const writingTime = 2 * time.Second

func (in *Inbox) reexamine(id string) {
	in.locked(func() {
		in.examine(id)
		if id == leaseID {
			in.examineLease()
		}
	})
}

func (in *Inbox) examineAll() {
	ids := slices.Concat(in.spool.list(requests), in.spool.list(tabs), in.spool.list(cancelled), slices.Collect(maps.Keys(in.open)))
	slices.Sort(ids)
	for _, id := range slices.Compact(ids) {
		in.examine(id)
	}
	in.examineLease()
}

// examine brings the daemon's idea of one ring in line with the files.
func (in *Inbox) examine(id string) {
	file, err := os.Lstat(in.spool.file(requests, id))
	posted := err == nil
	if in.open[id] == nil {
		in.restore(id)
	}
	switch e := in.open[id]; {
	case e == nil && posted:
		in.admit(id, file.ModTime())
	case e == nil:
		if in.spool.has(cancelled, id) {
			in.spool.remove(id, attachments, cancelled)
		}
	case posted:
		e.missingSince = time.Time{}
		if e.status == Cancelled {
			in.setStatus(id, e, Arrived)
		}
	case e.status != Arrived:
	case in.spool.has(cancelled, id) || in.staysGone(id, &e.missingSince):
		in.setStatus(id, e, Cancelled)
	}
	if e := in.open[id]; e != nil {
		in.examineWaiter(id, e)
	}
}

// restore reopens a tab that an earlier daemon had.
func (in *Inbox) restore(id string) {
	// In this order, since an asker deletes the tab before the response.
	responded := in.spool.has(responses, id)
	tab, err := in.spool.readTab(id)
	switch {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		in.spool.remove(id, tabs)
	case responded: // it died in the middle of Finish
		in.spool.remove(id, requests, tabs, cancelled, attachments)
	default:
		in.openRing(id, &entry{request: tab.Request, tabFile: &tab})
	}
}

func (in *Inbox) admit(id string, written time.Time) {
	request, err := read(in.spool.file(requests, id), parseRequest)
	if err == nil && len(in.open) >= ring.MaxTabs {
		err = fmt.Errorf("%d tabs are open, which is the limit: answer or dismiss some, then ring again", ring.MaxTabs)
	}
	switch age := time.Since(written); {
	case errors.Is(err, fs.ErrNotExist):
	case errors.Is(err, errBrokenJSON) && age.Abs() < writingTime:
		time.AfterFunc(writingTime-age, func() { in.reexamine(id) })
	case err != nil:
		in.refuse(id, err)
	case in.isRepeat(id, request):
		in.spool.remove(id, requests)
	default:
		if request.Created.IsZero() {
			request.Created = written
		}
		in.spool.remove(id, responses, collected) // of an earlier ring by this name
		in.openRing(id, &entry{request: request})
	}
}

// refuse leaves a file with broken JSON in place, to be finished or corrected.
func (in *Inbox) refuse(id string, cause error) {
	err := in.respond(id, ring.Outcome{Status: ring.Refused, Reason: cause.Error()})
	if err == nil && !errors.Is(cause, errBrokenJSON) {
		in.spool.remove(id, requests, attachments)
	}
}

func (in *Inbox) openRing(id string, e *entry) {
	in.open[id] = e
	e.copies = in.spool.holdCopies(id, e.request.Attachments)
	in.setStatus(id, e, Arrived)
	if owner := e.request.Owner; owner != "" && !in.watchIfAlive(owner) {
		in.setStatus(id, e, Withdrawn)
	}
}
