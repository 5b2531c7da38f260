package pasted

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment"
	"github.com/ring-mcp/ring-mcp/internal/ring/picture"
)

// Picture keeps a picture from the clipboard.
func Picture(data []byte) (ring.File, error) {
	if len(data) > ring.MaxFileBytes {
		return ring.File{}, fmt.Errorf("the picture is over the limit of %s: copy a smaller part", ring.Bytes(ring.MaxFileBytes))
	}
	p, err := picture.Decode(data)
	if err != nil {
		return ring.File{}, err
	}
	return savePicture("Pasted image", p.Info, data)
}

// File takes a file that the person copied. A picture is kept as it is now, and
// anything else stays where it lies, unless it is to be sent to another machine.
func File(path string, far bool) (f ring.File, err error) {
	f = ring.File{Name: filepath.Base(path), Path: path}
	data, readErr := attachment.Read(path)
	if p, err := picture.Decode(data); err == nil {
		return savePicture(f.Name, p.Info, data)
	}
	f.Size = int64(len(data))
	if _, missing := os.Stat(path); readErr != nil && (far || missing != nil) {
		return f, readErr
	}
	if far {
		f.Path, err = Save(f.Name, data)
	}
	return f, err
}

// savePicture ends the file's name in its true format, which agents' tools go by.
func savePicture(name string, info picture.Info, data []byte) (ring.File, error) {
	path, err := Save(strings.TrimSuffix(name, filepath.Ext(name))+"."+info.Format, data)
	return ring.File{Name: name, Path: path, Size: int64(len(data)), Width: info.Size.X, Height: info.Size.Y}, err
}

// Read returns Ring's copy of a file.
func Read(f ring.File) ([]byte, error) {
	file, err := Open(f)
	if err != nil {
		return nil, errors.New("its file is gone")
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, ring.MaxFileBytes))
}

// Received keeps a file that was pasted on an attached desktop.
func Received(name string, data []byte) (f ring.File, err error) {
	if info, err := picture.Inspect(data); err == nil {
		return savePicture(name, info, data)
	}
	f = ring.File{Name: name, Size: int64(len(data))}
	f.Path, err = Save(name, data)
	return f, err
}
