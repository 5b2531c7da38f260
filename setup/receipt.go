package setup

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// receipt lists what setup added to one file that the user could also have
// written, so that uninstall can tell the two apart. A line is a path of keys,
// such as /permissions/allow; "/" is the file itself.
type receipt map[string]bool

func pointer(path []string) string { return "/" + strings.Join(path, "/") }

func (r receipt) record(path ...string) { r[pointer(path)] = true }

func (r receipt) has(path ...string) bool { return r[pointer(path)] }

// recordFile says that setup made the file itself.
func (r receipt) recordFile() { r.record() }

func (r receipt) hasFile() bool { return r.has() }

func (r receipt) deepestFirst() (paths [][]string) {
	for _, line := range slices.Backward(slices.Sorted(maps.Keys(r))) {
		if line != pointer(nil) {
			paths = append(paths, strings.Split(line, "/")[1:])
		}
	}
	return paths
}

func receiptPath(config string) string {
	sum := sha256.Sum256([]byte(config))
	return filepath.Join(dataDir(), "added", fmt.Sprintf("%s-%x", strings.TrimPrefix(filepath.Base(config), "."), sum[:4]))
}

// loadReceipt takes a lost receipt for an empty one: uninstall then removes less.
func loadReceipt(config string) receipt {
	text, _ := os.ReadFile(receiptPath(config))
	r := receipt{}
	for line := range strings.FieldsSeq(string(text)) {
		if strings.HasPrefix(line, "/") {
			r[line] = true
		}
	}
	return r
}

func (r receipt) save(config string) error {
	path := receiptPath(config)
	if maps.Equal(r, loadReceipt(config)) {
		return nil
	}
	if len(r) > 0 {
		return atomicfile.Replace(path, []byte(strings.Join(slices.Sorted(maps.Keys(r)), "\n")+"\n"))
	}
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
