package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	separator = string(filepath.Separator)
	// longestName fits on one line of the window.
	longestName = 60
	// largestFile is the most that is read to put a change in its place.
	largestFile = 8 << 20
	// mostLinks ends a loop of links.
	mostLinks = 255
)

// absolute does not clean the path, since ".." after a link is not what it seems.
func (d *describer) absolute(path string) string {
	if filepath.IsAbs(path) || d.base == "" {
		return path
	}
	return d.base + separator + path
}

// name is what to call a path. It warns if the path leads out of the project or through a link.
func (d *describer) name(path string) string {
	path = d.absolute(path)
	project, target := RealPath(d.project), RealPath(path)
	name, targetName := nameFrom(d.project, filepath.Clean(path)), nameFrom(project, target)
	_, isInside := within(project, target)
	isDirect := name == targetName || target == filepath.Clean(path)
	switch {
	case isDirect && !isInside:
		d.warn("Outside the project")
	case !isInside:
		d.warn("Outside the project, through a link: " + targetName)
	case !isDirect:
		d.warn("Through a link: " + targetName)
	}
	letters := []rune(ring.LiteralLine(name))
	if len(letters) <= longestName {
		return string(letters)
	}
	d.note(fmt.Sprintf("The whole path is %q", name))
	return "…" + string(letters[len(letters)-longestName+1:])
}

func nameFrom(project, path string) string {
	name, isInside := within(project, path)
	switch {
	case !isInside:
		return WithTilde(path)
	case strings.HasPrefix(name, "~"):
		return "." + separator + name
	}
	return name
}

// WithTilde shortens a path in the home folder.
func WithTilde(path string) string {
	if name, isInside := within(Home(), path); isInside {
		return filepath.Join("~", name)
	}
	return path
}

func within(folder, path string) (name string, isInside bool) {
	name, err := filepath.Rel(folder, path)
	return name, folder != "" && err == nil && filepath.IsLocal(name)
}

// RealPath follows every link. Unlike filepath.EvalSymlinks, it also follows
// Windows' junctions, and a link to a file that the call is about to create.
func RealPath(path string) string {
	links := 0
	var follow func(string) string
	follow = func(path string) string {
		folder, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), separator))
		if name == "" || isOnNetwork(path) {
			return path
		}
		if folder = follow(folder); isOnNetwork(folder) {
			return folder + separator + name
		}
		path = filepath.Join(folder, name)
		target, err := os.Readlink(path)
		if err != nil || links == mostLinks {
			return path
		}
		links++
		if !filepath.IsAbs(target) {
			target = strings.TrimSuffix(folder, separator) + separator + target
		}
		return follow(target)
	}
	return follow(path)
}

// isOnNetwork marks a Windows path that is never looked at, since that alone would send the user's credentials.
func isOnNetwork(path string) bool { return len(filepath.VolumeName(path)) > len("C:") }

func stat(path string) (os.FileInfo, error) {
	if isOnNetwork(RealPath(path)) {
		return nil, errNotText
	}
	return os.Stat(path)
}

var errNotText = errors.New("it is no text file on this machine, or too large")

func readText(path string) (string, error) {
	info, err := stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > largestFile { // opening a pipe would hang
		return "", errNotText
	}
	data, err := os.ReadFile(path)
	if err == nil && (!utf8.Valid(data) || strings.ContainsRune(string(data), 0)) {
		return "", errNotText
	}
	return string(data), err
}

// versionOf differs once a file has been written, or its path leads elsewhere.
func versionOf(path string) string {
	info, err := stat(path)
	if err != nil {
		return RealPath(path)
	}
	return fmt.Sprint(RealPath(path), info.Size(), info.ModTime())
}

// IsStale reports whether a file is no longer the one that the call was described with.
func (c Call) IsStale() bool {
	for path, version := range c.versions {
		if versionOf(path) != version {
			return true
		}
	}
	return false
}
