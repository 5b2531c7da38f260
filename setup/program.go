package setup

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

const (
	programName = "ring-mcp"
	uiName      = programName + "-ui"
	phoneName   = programName + "-phone"
)

// program is this installation of Ring.
type program struct {
	command string // the path that clients start, which outlives upgrades
	source  string // if not empty, the folder from which command must be copied
}

func findProgram() (program, error) {
	self, err := os.Executable()
	if err != nil {
		return program{}, err
	}
	return programAt(self)
}

func programAt(self string) (program, error) {
	self = config.ResolveLinks(self)
	if filepath.Base(self) == executable(programName+"-setup") {
		// Under this name it would run setup again instead of serving.
		self = filepath.Join(filepath.Dir(self), executable(programName))
		if !exists(self) {
			return program{}, fmt.Errorf("%s is missing: keep it beside this program", displayPath(self))
		}
	}
	if slices.Contains(strings.Split(filepath.ToSlash(self), "/"), "node_modules") {
		return program{command: copiedCommand(), source: filepath.Dir(self)}, nil
	}
	return program{command: unversioned(self)}, nil
}

// unversioned returns the link that Homebrew or Scoop keeps pointing at the
// newest version of path, or else path.
func unversioned(path string) string {
	name := filepath.Base(path)
	for version := filepath.Dir(path); version != filepath.Dir(version); version = filepath.Dir(version) {
		pkg := filepath.Dir(version)
		store := filepath.Dir(pkg)
		var link string
		switch filepath.Base(store) {
		case "Caskroom", "Cellar":
			link = filepath.Join(filepath.Dir(store), "bin", name)
		case "apps":
			link = filepath.Join(pkg, "current", strings.TrimPrefix(path, version))
		}
		if sameFile(link, path) {
			return link
		}
	}
	return path
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// copyPrograms copies the programs out of npm's folders, which npm may delete.
// It reports whether the copy differed.
func (p program) copyPrograms(dryRun bool) (differed bool, err error) {
	if p.source == "" {
		return false, nil
	}
	for _, name := range []string{executable(uiName), executable(phoneName), executable(programName)} {
		content, err := os.ReadFile(filepath.Join(p.source, name))
		if err != nil {
			return false, fmt.Errorf("%w; install the npm package again", err)
		}
		target := filepath.Join(filepath.Dir(p.command), name)
		if old, _ := os.ReadFile(target); bytes.Equal(old, content) {
			continue
		}
		differed = true
		if dryRun {
			continue
		}
		if err := atomicfile.Install(target, content); err != nil {
			return false, fmt.Errorf("cannot write %s: %s", displayPath(target), explain(err))
		}
	}
	return differed, nil
}

func copiedCommand() string { return filepath.Join(dataDir(), "bin", executable(programName)) }

func executable(name string) string {
	if runtime.GOOS == "windows" {
		return name + ".exe"
	}
	return name
}

// isRing reports whether a config's command is some installation of Ring.
func isRing(command any) bool {
	path, _ := command.(string)
	self, _ := os.Executable()
	return strings.TrimSuffix(filepath.Base(path), ".exe") == programName || sameFile(path, self)
}
