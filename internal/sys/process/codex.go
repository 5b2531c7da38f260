package process

import (
	"os"
	"slices"
)

// IsCodexServer reports whether it runs the tools and hooks of every Codex session.
// Its parent and its environment are only those of the Codex that happened to start first.
func (id ID) IsCodexServer() bool { return slices.Contains(id.Args(), "--managed-daemon") }

// Fronts lists the programs that may show the session for which a shared server
// has started this process. For any other program it is empty.
func (id ID) Fronts() []ID {
	if !id.IsCodexServer() {
		return nil
	}
	fronts := slices.DeleteFunc(All(), func(other ID) bool { return !other.isClientOf(id) })
	if slices.ContainsFunc(fronts, ID.startedHere) {
		return slices.DeleteFunc(fronts, func(other ID) bool { return !other.startedHere() })
	}
	return fronts
}

func (id ID) isClientOf(server ID) bool {
	if status, _ := id.Status(); status.Name != "codex" || id.LacksTerminal() {
		return false
	}
	sharesHome := id.Getenv("HOME") == server.Getenv("HOME") && id.Getenv("CODEX_HOME") == server.Getenv("CODEX_HOME")
	return sharesHome && !slices.ContainsFunc(id.Args(), func(arg string) bool { return arg == "app-server" || arg == "exec" })
}

// startedHere compares with this process's folder, which Codex sets to the session's.
func (id ID) startedHere() bool {
	here, _ := os.Stat(".")
	there, _ := os.Stat(id.Getenv("PWD"))
	return os.SameFile(here, there)
}
