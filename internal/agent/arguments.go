package agent

import (
	"runtime"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// subcommand is the first argument that is neither a flag nor the value of one of those flags.
func subcommand(args []string, takeValue string) string {
	for i := 1; i < len(args) && args[i] != "--"; i++ {
		if !strings.HasPrefix(args[i], "-") {
			return args[i]
		}
		if slices.Contains(strings.Fields(takeValue), args[i]) {
			i++
		}
	}
	return ""
}

// hasFlag also finds flag=value.
func hasFlag(args []string, flags ...string) bool {
	if end := slices.Index(args, "--"); end >= 0 {
		args = args[:end]
	}
	return slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains(flags, name)
	})
}

// An Audience says who waits for a run.
type Audience int

// The audiences.
const (
	Person Audience = iota
	PersonOrScript
	Script
)

// terminalAudience is for a terminal program that can also answer one prompt and exit, or serve an editor.
func terminalAudience(program process.ID) Audience {
	switch args := program.Args(); {
	case hasFlag(args, "--acp", "--experimental-acp"):
		return PersonOrScript
	case hasFlag(args, "-p", "--prompt") || program.LacksTerminal():
		return Script
	case runtime.GOOS == "windows": // which does not tell of piped input
		return PersonOrScript
	}
	return Person
}
