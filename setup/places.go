package setup

import (
	"os"
	"os/exec"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// dataDir holds setup's receipts, and the programs when they came from npm.
func dataDir() string {
	dir, _ := config.DataDir() // the entry points have checked the home folder
	return dir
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
func displayPath(path string) string { return ring.Reveal(agent.WithTilde(path)) }
