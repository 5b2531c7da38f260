package link

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
)

// MaxBytes is how much one far machine's attachments may take on this one.
const MaxBytes = 200 << 20

// A pendingRing is a far ring whose tab opens once its attachments are here. After a break it starts afresh.
type pendingRing struct {
	opened message // the latest
	*download
}

// fetchAndOpen fetches a new ring's attachments, if it has any, and then opens it.
func (f *farRings) fetchAndOpen(c *conn, m message, skew time.Duration) {
	m.Request = f.restrict(m.Request, skew)
	if err := f.checkRoom(m.Request); err != nil {
		refuse(c, m.ID, err)
		return
	}
	var sizes []int64
	for _, a := range m.Request.Attachments {
		sizes = append(sizes, a.Copied)
	}
	a := &pendingRing{m, newDownload(m.ID, sizes)}
	f.pending[m.ID] = a
	if a.fetchNext(c) {
		f.openFetched(c, a)
	}
}

func (f *farRings) checkRoom(request ring.Request) error {
	if len(f.rings)+len(f.pending) >= MaxTabs {
		return fmt.Errorf("this machine has %d tabs open on the desktop, which is the limit: wait for some to be answered", MaxTabs)
	}
	if err := request.Validate(); err != nil {
		return err
	}
	held := copiedBytes(request)
	for _, r := range f.rings {
		held += copiedBytes(r.wait.Request)
	}
	for _, a := range f.pending {
		held += copiedBytes(a.opened.Request)
	}
	if held > MaxBytes {
		return fmt.Errorf("with %s, this machine would have over %s of attachments on the desktop, which is the limit: "+
			"send smaller files, or wait for some rings to be answered", namesOf(request.Attachments), ring.Bytes(MaxBytes))
	}
	return nil
}

func copiedBytes(request ring.Request) (total int64) {
	for _, a := range request.Attachments {
		total += a.Copied
	}
	return total
}

func namesOf(attachments []ring.Attachment) string {
	var names []string
	for _, a := range attachments {
		names = append(names, `"`+ring.RevealLine(a.Name)+`"`)
	}
	return strings.Join(names, ", ")
}

// receivePending handles a message about a ring that has no tab yet.
func (f *farRings) receivePending(c *conn, a *pendingRing, m message) {
	switch m.Kind {
	case opened:
		m.Request = a.opened.Request
		a.opened = m
	case fetched:
		if a.add(c, m.Chunk) {
			f.openFetched(c, a)
		}
	case cancelled:
		delete(f.pending, m.ID)
		c.Send(message{Kind: ended, ID: m.ID, Outcome: ring.Outcome{Status: ring.Withdrawn}})
	case closed:
		delete(f.pending, m.ID)
	}
}

func (f *farRings) openFetched(c *conn, a *pendingRing) {
	delete(f.pending, a.id)
	attachments := a.opened.Request.Attachments
	for i := range attachments {
		if a.isMissing(i) {
			refuse(c, a.id, fmt.Errorf("the copy of attachment %s was deleted before it reached the desktop: ring again", namesOf(attachments[i:i+1])))
			return
		}
		attachments[i].Content = a.files[i]
	}
	f.open(a.opened)
}

func refuse(c *conn, id string, cause error) {
	c.Send(message{Kind: ended, ID: id, Outcome: ring.Outcome{Status: ring.Refused, Reason: cause.Error()}})
}

// withoutPaths keeps this desktop's paths from the far side, which fetches each file by its position.
func withoutPaths(answer ring.Draft) ring.Draft {
	answer.Text = answer.Typed()
	answer.Files = slices.Clone(answer.Files)
	for i := range answer.Files {
		answer.Files[i].Path = ""
	}
	return answer
}

// serveFile sends a part of a file that the person pasted into a ring's answer,
// and reports whether it did. Each part goes once, so asking cannot fill the memory.
func (f *farRings) serveFile(c *conn, m message) (served bool) {
	sendChunk(c, m, func() (*os.File, error) {
		r := f.rings[m.ID]
		asked := m.Chunk
		if r == nil || !r.wait.IsDone() {
			return nil, os.ErrNotExist
		}
		files := r.wait.Outcome().Files
		isNew := asked.File > r.served.File || asked.File == r.served.File && asked.Offset >= r.served.Offset
		if !isNew || asked.File >= len(files) || asked.Offset < 0 || asked.Offset >= files[asked.File].Size {
			return nil, os.ErrNotExist
		}
		r.served = chunk{File: asked.File, Offset: asked.Offset + chunkSize}
		served = true
		return pasted.Open(files[asked.File])
	})
	return served
}
