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

	"github.com/ring-mcp/ring-mcp/internal/config/usertext"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// maxFileSize is beyond what any client can load.
const maxFileSize = 512 << 20

// draft is one file's next content, and what to tell the user about it.
type draft struct {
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

// edit turns a draft's text into what it should be.
type edit func(*draft) error

// malformedError says where a file's syntax breaks.
type malformedError struct{ error }

func (d *draft) changed(format string, args ...any) {
	d.changes = append(d.changes, fmt.Sprintf(format, args...))
}

func (d *draft) remark(format string, args ...any) {
	d.remarks = append(d.remarks, fmt.Sprintf(format, args...))
}

// plan works out an edit without writing anything.
func plan(path string, change edit) (*draft, error) {
	original, err := read(path)
	if err != nil {
		return nil, err
	}
	text, encodingErr := usertext.Decode(original)
	if encodingErr != nil {
		text = original // bytes that we cannot read can still be kept
	}
	d := &draft{path: path, original: original, text: text, added: loadReceipt(path)}
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		d.added = receipt{}
		d.added.recordFile()
	}
	err = change(d)
	if _, malformed := errors.AsType[malformedError](err); encodingErr != nil && (malformed || d.broken) {
		return nil, encodingErr
	}
	return d, err
}

// apply makes a planned edit: all of it, after a backup, or none. Planning first
// keeps the lock short, and is repeated if the file has changed meanwhile.
func (d *draft) apply(ctx context.Context, change edit) (*draft, error) {
	path := d.path
	if len(d.changes) == 0 {
		return d, d.dropReceipt()
	}
	if err := atomicfile.MkdirAll(filepath.Dir(path)); err != nil {
		return nil, err
	}
	unlock, err := lock(ctx, path)
	if err != nil {
		return nil, err
	}
	defer unlock()
	if current, err := read(path); err != nil || !bytes.Equal(current, d.original) {
		d, err = plan(path, change)
		if err != nil || len(d.changes) == 0 {
			return d, err
		}
	}
	if err := d.backUp(); err != nil {
		return nil, err
	}
	if err := d.write(); err != nil {
		_ = os.Remove(d.backup)
		return nil, err
	}
	return d, d.dropReceipt()
}

func (d *draft) write() error {
	if d.uninstalled && d.added.hasFile() && isBlank(d.text) {
		if info, err := os.Lstat(d.path); err == nil && info.Mode().IsRegular() {
			return atomicfile.Remove(d.path)
		}
	}
	// The receipt goes first: after a crash between the two, uninstall must still know the change.
	before := loadReceipt(d.path)
	if err := d.added.save(d.path); err != nil {
		return fmt.Errorf("no receipt can be kept in %s: %s", displayPath(dataDir()), explain(err))
	}
	err := atomicfile.Replace(d.path, d.text)
	if err != nil {
		_ = before.save(d.path)
	}
	return err
}

func (d *draft) dropReceipt() error {
	if !d.uninstalled {
		return nil
	}
	return receipt{}.save(d.path)
}

func (d *draft) backUp() error {
	if d.original == nil {
		return nil
	}
	format := "%s.bak-%s"
	if d.broken {
		format = "%s.broken-%s.bak"
	}
	now := time.Now().Format("20060102-150405")
	d.backup = fmt.Sprintf(format, d.path, now)
	for n := 2; ; n++ {
		if _, err := os.Lstat(d.backup); err != nil {
			return atomicfile.WriteLike(d.backup, d.original, d.path)
		}
		d.backup = fmt.Sprintf(format, d.path, fmt.Sprint(now, "-", n))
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
