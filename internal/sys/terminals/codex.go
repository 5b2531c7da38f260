package terminals

import (
	"errors"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

var errSharedServer = errors.New("one background process runs all of Codex's sessions, and it does not tell which terminal has this one")

// isSharedServer reports whether p runs the tools and hooks of every Codex
// session. Its parent is only the Codex that happened to start first.
func isSharedServer(p process.Status) bool {
	return p.Name == "codex" && p.ID.IsCodexServer()
}

// pastSharedServer returns the lineage of the Codex that shows this session.
// If that is not certain, the lineage ends at the server.
func (l lineage) pastSharedServer() lineage {
	i := slices.IndexFunc(l, isSharedServer)
	if i < 0 {
		return l
	}
	if shown := l[i].ID.Fronts(); len(shown) == 1 {
		return shown[0].Lineage()
	}
	return l[:i+1]
}
