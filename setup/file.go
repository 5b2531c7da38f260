package setup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// maxFileSize is beyond what any client can load.
const maxFileSize = 512 << 20

// revision is one file's next content, and what to tell the user about it.
type revision struct {
	path     string
	original []byte // as read; nil if there is no file
	text     []byte // UTF-8
	added    receipt

	changes     []string // the file is written only if there are some
	remarks     []string
	broken      bool // the original is malformed and is set aside
	uninstalled bool // Ring has left the file, so its receipt can go
	backup      string
}

// edit turns a revision's text into what it should be.
type edit func(*revision) error

// malformedError says where a file's syntax breaks.
type malformedError struct{ error }

func (rev *revision) changed(format string, args ...any) {
	rev.changes = append(rev.changes, fmt.Sprintf(format, args...))
}

func (rev *revision) remark(format string, args ...any) {
	rev.remarks = append(rev.remarks, fmt.Sprintf(format, args...))
}

// plan works out an edit without writing anything.
func plan(path string, change edit) (*revision, error) {
	original, err := read(path)
	if err != nil {
		return nil, err
	}
	text, encodingErr := config.DecodeText(original)
	if encodingErr != nil {
		text = original // bytes that we cannot read can still be kept
	}
	rev := &revision{path: path, original: original, text: text, added: loadReceipt(path)}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		rev.added = receipt{}
		rev.added.recordFile()
	}
	err = change(rev)
	if _, malformed := errors.AsType[malformedError](err); encodingErr != nil && (malformed || rev.broken) {
		return nil, encodingErr
	}
	return rev, err
}

// apply makes a planned edit: all of it, after a backup, or none. Planning first
// keeps the lock short, and is repeated if the file has changed meanwhile.
func (rev *revision) apply(ctx context.Context, change edit) (*revision, error) {
	path := rev.path
	if len(rev.changes) == 0 {
		return rev, rev.dropReceipt()
	}
	if err := atomicfile.MkdirAll(filepath.Dir(path)); err != nil {
		return nil, err
	}
	unlock, err := lock(ctx, path)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if current, err := read(path); err != nil || !bytes.Equal(current, rev.original) {
		rev, err = plan(path, change)
		if err != nil || len(rev.changes) == 0 {
			return rev, err
		}
	}
	if err := rev.backUp(); err != nil {
		return nil, err
	}
	if err := rev.write(); err != nil {
		_ = os.Remove(rev.backup)
		return nil, err
	}
	return rev, rev.dropReceipt()
}

func (rev *revision) write() error {
	if rev.uninstalled && rev.added.hasFile() && isBlank(rev.text) {
		if info, err := os.Lstat(rev.path); err == nil && info.Mode().IsRegular() {
			return atomicfile.Remove(rev.path)
		}
	}
	// The receipt goes first: after a crash between the two, uninstall must still know the change.
	before := loadReceipt(rev.path)
	if err := rev.added.save(rev.path); err != nil {
		return fmt.Errorf("no receipt can be kept in %s: %s", displayPath(dataDir()), explain(err))
	}
	err := atomicfile.Replace(rev.path, rev.text)
	if err != nil {
		_ = before.save(rev.path)
	}
	return err
}

func (rev *revision) dropReceipt() error {
	if !rev.uninstalled {
		return nil
	}
	return receipt{}.save(rev.path)
}

func (rev *revision) backUp() error {
	if rev.original == nil {
		return nil
	}
	format := "%s.bak-%s"
	if rev.broken {
		format = "%s.broken-%s.bak"
	}
	now := time.Now().Format("20060102-150405")
	rev.backup = fmt.Sprintf(format, rev.path, now)
	for n := 2; ; n++ {
		if _, err := os.Lstat(rev.backup); err != nil {
			return atomicfile.WriteLike(rev.backup, rev.original, rev.path)
		}
		rev.backup = fmt.Sprintf(format, rev.path, fmt.Sprint(now, "-", n))
	}
}

// read returns nil for a missing file.
func read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errors.New("it is not a regular file; move it away")
	case info.Size() > maxFileSize:
		return nil, fmt.Errorf("it is larger than %d MB; trim it", maxFileSize>>20)
	}
	return os.ReadFile(path)
}
