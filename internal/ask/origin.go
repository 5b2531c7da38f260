package ask

import (
	"os"
	"path/filepath"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/internal/sys/terminals"
)

// Here is the origin of a ring from this process. It only reads a few small files.
func Here(client string) ring.Origin { return From(client, process.ID(os.Getpid()), "") }

// From is the origin of a ring on behalf of another process, which works in
// folder. An empty folder means the project's.
func From(client string, asker process.ID, folder string) ring.Origin {
	project := agent.ProjectDir()
	if project == "" {
		project, _ = os.Getwd() // without a folder there is no project to name
	}
	if folder == "" {
		folder = project
	}
	origin := ring.Origin{
		Branch:   ring.Shorten(gitBranch(folder), ring.MaxOriginName),
		Client:   ring.Shorten(client, ring.MaxOriginName),
		Terminal: terminals.IDs(asker),
	}
	if project != "" && project != filepath.Dir(project) {
		origin.Project = ring.Shorten(filepath.Base(project), ring.MaxOriginName)
	}
	return origin
}
