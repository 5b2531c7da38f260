package process

import (
	"os"
	"slices"
)

// IsCodexServer reports whether it runs the tools and hooks of every Codex session.
// Its parent and its environment are only those of the Codex that happened to start first.
func (id ID) IsCodexServer() bool { return slices.Contains(id.Args(), "--managed-daemon") }

// CodexTerminals lists the programs that may show the session for which that server has started this process.
func (id ID) CodexTerminals() []ID {
	shown := slices.DeleteFunc(All(), func(other ID) bool { return !other.isClientOf(id) })
	if len(shown) > 1 {
		return slices.DeleteFunc(shown, func(other ID) bool { return !other.startedHere() })
	}
	return shown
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
