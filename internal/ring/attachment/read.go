package attachment

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	maxLinks = 40
	// readLimit is for the files of /proc and the like that wait for content.
	readLimit = 2 * time.Second
)

var errNetwork = errors.New("it is a network path or an address, and Ring reads only local files: save a copy here")

// locate turns what the asker wrote into an absolute path, without touching the network.
func locate(dir, name string) (path string, err error) {
	switch {
	case strings.TrimSpace(name) == "":
		return "", errors.New("the path is empty")
	case strings.HasPrefix(name, "file://"):
		name, err = PathOfURL(name)
		if err != nil {
			return "", errNetwork
		}
	case strings.HasPrefix(name, "~/"):
		home, _ := os.UserHomeDir() // with no home, the file is found missing
		name = filepath.Join(home, name[2:])
	}
	if isNetwork(name) || strings.Contains(name, "://") {
		return "", errNetwork
	}
	if dir != "" && !filepath.IsAbs(name) && filepath.VolumeName(name) == "" && !os.IsPathSeparator(name[0]) {
		name = filepath.Join(dir, name)
	}
	path, err = filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return path, checkLinks(path, new(maxLinks))
}

// isNetwork goes by Windows' rules on every system. There, merely looking at
// such a path sends the user's credentials to its host.
func isNetwork(path string) bool {
	path = strings.ReplaceAll(path, "/", `\`)
	if rest, ok := strings.CutPrefix(path, `\\?\`); ok && len(rest) > 2 && rest[1:3] == `:\` {
		return false // the long form of C:\
	}
	return strings.HasPrefix(path, `\\`) || strings.HasPrefix(path, `\??\`)
}

// checkLinks reads the symlinks in a path from the root down, so that none is followed to the network.
func checkLinks(path string, linksLeft *int) error {
	parent := filepath.Dir(path)
	if parent == path {
		return nil
	}
	if err := checkLinks(parent, linksLeft); err != nil {
		return err
	}
	target, err := os.Readlink(path)
	if err != nil {
		return nil // it is no link
	}
	*linksLeft--
	switch {
	case isNetwork(target):
		return errNetwork
	case *linksLeft < 0:
		return errors.New("its symlinks lead in a circle")
	}
	if !filepath.IsAbs(target) {
		parent, _ = filepath.EvalSymlinks(parent) // its links were read above
		target = filepath.Join(parent, target)
	}
	return checkLinks(target, linksLeft)
}

// Read returns an ordinary file that is within the limit. It never waits for a pipe or a device.
func Read(path string) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("there is no file at %s", ring.RevealLine(ring.Shorten(path, ring.MaxAddress)))
	case err != nil:
		return nil, unreadable(err)
	case info.IsDir():
		return nil, errors.New("it is a folder: name a file")
	case !info.Mode().IsRegular():
		return nil, errors.New("it is a pipe, a socket or a device: save its content to a file")
	case info.Size() > ring.MaxFileBytes:
		return nil, errTooLarge()
	}
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, unreadable(err)
	}
	defer file.Close()
	_ = file.SetReadDeadline(time.Now().Add(readLimit)) // a file on a disk takes none
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, ring.MaxFileBytes+1)); err != nil {
		return nil, unreadable(err)
	}
	if data.Len() > ring.MaxFileBytes {
		return nil, errTooLarge()
	}
	return data.Bytes(), nil
}

func errTooLarge() error {
	return fmt.Errorf("it is over the limit of %s: send a smaller file", ring.Bytes(ring.MaxFileBytes))
}

func unreadable(err error) error {
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	return fmt.Errorf("it cannot be read: %w", err)
}
