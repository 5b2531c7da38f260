package link

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
)

func (r *relay) openAttachment(id string, index int) (*os.File, error) {
	if _, isOpen := r.open[id]; !isOpen {
		return nil, os.ErrNotExist
	}
	return r.spool.OpenAttachment(id, index)
}

// An answer is an outcome that is passed on once its files are here.
type answer struct {
	ring.Outcome
	*download
}

// receiveAnswer fetches an outcome's files, if it has any, and then submits it.
func (r *relay) receiveAnswer(m message) error {
	var sizes []int64
	for _, f := range m.Outcome.Files {
		sizes = append(sizes, min(f.Size, ring.MaxFileBytes))
	}
	a := &answer{m.Outcome, newDownload(m.ID, sizes)}
	r.answers[m.ID] = a
	if a.fetchNext(r.conn) {
		return r.submitFetched(a)
	}
	return nil
}

func (r *relay) receiveChunk(m message) error {
	if a := r.answers[m.ID]; a != nil && a.add(r.conn, m.Chunk) {
		return r.submitFetched(a)
	}
	return nil
}

// submitFetched saves the files on this machine. The answer goes on even without one, and says so.
func (r *relay) submitFetched(a *answer) error {
	delete(r.answers, a.id)
	outcome := a.Outcome
	outcome.Files = nil
	for i, file := range a.Files {
		if a.isMissing(i) {
			outcome.Text = withLoss(outcome.Text, file, errors.New("it was deleted on the desktop"))
			continue
		}
		saved, err := pasted.Received(file.Name, a.files[i])
		if err != nil {
			outcome.Text = withLoss(outcome.Text, file, err)
			continue
		}
		outcome.Files = append(outcome.Files, saved)
	}
	return r.submit(a.id, outcome)
}

func withLoss(text string, file ring.File, cause error) string {
	return strings.TrimPrefix(fmt.Sprintf("%s\nThe user attached %q, but it did not arrive: %v.", text, file.Name, cause), "\n")
}
