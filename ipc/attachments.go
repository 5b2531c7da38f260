package ipc

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// copiesSuffix keeps a ring that a script has named ".." inside the folder.
const copiesSuffix = ".d"

func (s *Spool) copiesOf(id string) string { return filepath.Join(s.Dir, attachments, id+copiesSuffix) }

// OpenAttachment opens the copy of one of a ring's attachments.
func (s *Spool) OpenAttachment(id string, index int) (*os.File, error) {
	dir, name := s.copiesOf(id), strconv.Itoa(index)
	if err := checkOurs(filepath.Join(dir, name)); err != nil {
		return nil, err
	}
	// Unlike os.Open, this lets others delete the open file on Windows.
	return os.OpenInRoot(s.path(attachments), filepath.Join(filepath.Base(dir), name))
}

func (s *Spool) writeCopies(id string, list []ring.Attachment) error {
	for i, a := range list {
		if a.Content == nil {
			continue
		}
		if err := s.writeCopy(id, i, a.Content); err != nil {
			return fmt.Errorf("attachment %q cannot be copied: %w", a.Name, err)
		}
		list[i].Content = nil
	}
	return nil
}

func (s *Spool) writeCopy(id string, index int, content []byte) error {
	return s.create(func() error {
		if err := errors.Join(ensurePrivate(s.path(attachments)), ensurePrivate(s.copiesOf(id))); err != nil {
			return err
		}
		return atomicfile.Write(filepath.Join(s.copiesOf(id), strconv.Itoa(index)), content)
	})
}

// removeCopies waits, on Windows, for a virus scanner that has a copy open.
func (s *Spool) removeCopies(id string) {
	dir := s.copiesOf(id)
	entries, err := os.ReadDir(dir)
	if err != nil {
		return // most rings have none
	}
	for _, entry := range entries {
		_ = atomicfile.Remove(filepath.Join(dir, entry.Name()))
	}
	_ = atomicfile.Remove(dir)
}

// heldCopies are a ring's copies by position. The daemon keeps them open, so
// that it can put back what a temp cleaner takes without holding it in memory.
type heldCopies map[int]*os.File

func (s *Spool) holdCopies(id string, list []ring.Attachment) (held heldCopies) {
	for i := range list {
		file, err := s.OpenAttachment(id, i)
		if err != nil {
			continue // not every attachment has a copy
		}
		if held == nil {
			held = heldCopies{}
		}
		held[i] = file
	}
	return held
}

func (s *Spool) restoreCopies(id string, held heldCopies) {
	for i, file := range held {
		if checkOurs(filepath.Join(s.copiesOf(id), strconv.Itoa(i))) == nil {
			continue
		}
		if content, err := io.ReadAll(io.NewSectionReader(file, 0, ring.MaxFileBytes)); err == nil {
			_ = s.writeCopy(id, i, content) // if this fails, the window says that it is gone
		}
	}
}

func (held heldCopies) close() {
	for _, file := range held {
		_ = file.Close()
	}
}

// sweepCopies deletes what an asker left that died before it could post.
func (in *Inbox) sweepCopies() {
	entries, _ := os.ReadDir(in.spool.path(attachments)) // a missing folder needs no sweeping
	for _, entry := range entries {
		id, isCopies := strings.CutSuffix(entry.Name(), copiesSuffix)
		info, err := entry.Info()
		if isCopies && err == nil && in.open[id] == nil && time.Since(info.ModTime()) > tempLife && !in.spool.has(requests, id) {
			in.spool.remove(id, attachments)
		}
	}
}
