package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/config/places"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// home is a path in the user's home folder, which the entry points have checked.
func home(elements ...string) string {
	dir, _ := os.UserHomeDir()
	return filepath.Join(dir, filepath.Join(elements...))
}

func appConfig(elements ...string) string {
	dir, err := os.UserConfigDir()
	if err != nil {
		dir = home(".config")
	}
	return filepath.Join(dir, filepath.Join(elements...))
}

// dataDir holds setup's receipts, and the programs when they came from npm.
func dataDir() string {
	dir, _ := places.Data() // the entry points have checked the home folder
	return dir
}

func envDir(variable, otherwise string) string {
	if value := os.Getenv(variable); value != "" {
		if dir, err := filepath.Abs(value); err == nil {
			return dir
		}
	}
	return otherwise
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func onPath(program string) bool {
	_, err := exec.LookPath(program)
	return err == nil
}

// displayPath shortens a path for messages.
func displayPath(path string) string {
	if rest, ok := strings.CutPrefix(path, home()+string(filepath.Separator)); ok {
		path = filepath.Join("~", rest)
	}
	return ring.Reveal(path)
}
