package goback

import (
	"errors"
	"os"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

var errSharedServer = errors.New("one background process runs all of Codex's sessions, and it does not tell which terminal has this one")

// isSharedServer reports whether p runs the tools and hooks of every Codex
// session. Its parent is only the Codex that happened to start first.
func isSharedServer(p process.Status) bool {
	return p.Name == "codex" && slices.Contains(p.ID.Args(), "--managed-daemon")
}

// pastSharedServer returns the lineage of the Codex that shows this session.
// If that is not certain, the lineage ends at the server.
func (l lineage) pastSharedServer() lineage {
	i := slices.IndexFunc(l, isSharedServer)
	if i < 0 {
		return l
	}
	shown := slices.DeleteFunc(process.All(), func(id process.ID) bool { return !isClientOf(l[i].ID, id) })
	if len(shown) > 1 {
		shown = slices.DeleteFunc(shown, func(id process.ID) bool { return !startedHere(id) })
	}
	if len(shown) == 1 {
		return shown[0].Lineage()
	}
	return l[:i+1]
}

func isClientOf(server, id process.ID) bool {
	if status, _ := id.Status(); status.Name != "codex" || id.LacksTerminal() {
		return false
	}
	sharesHome := id.Getenv("HOME") == server.Getenv("HOME") && id.Getenv("CODEX_HOME") == server.Getenv("CODEX_HOME")
	return sharesHome && !slices.ContainsFunc(id.Args(), func(arg string) bool { return arg == "app-server" || arg == "exec" })
}

// startedHere compares with this process's folder, which Codex sets to the session's.
func startedHere(id process.ID) bool {
	here, _ := os.Stat(".")
	there, _ := os.Stat(id.Getenv("PWD"))
	return os.SameFile(here, there)
}
