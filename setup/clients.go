package setup

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/agent"
)

// client is an agent that can start Ring, with its config as it is on this machine.
type client struct {
	agent.Config
	name, title string
	events      []string // for which its hooks are registered
}

func clients() (all []client) {
	for _, known := range agent.All() {
		c := client{known.Config(), known.Name, known.Title, slices.Sorted(maps.Keys(known.Events))}
		c.File, c.Instructions = fileInUse(c.File, c.PreferredFile), fileInUse(c.Instructions, c.PreferredInstructions)
		all = append(all, c)
	}
	return all
}

// fileInUse returns the file that mentions Ring, or else the one that the client reads.
func fileInUse(usual, preferred string) string {
	if exists(preferred) && (mentionsRing(preferred) || !mentionsRing(usual)) {
		return preferred
	}
	return usual
}

// ClientNames lists the names that Options.Clients accepts.
func ClientNames() (names []string) {
	for _, c := range agent.All() {
		names = append(names, c.Name)
	}
	return names
}

func clientsNamed(names []string) ([]client, error) {
	for _, name := range names {
		if !slices.Contains(ClientNames(), name) {
			return nil, fmt.Errorf("unknown client %q: choose from %s, or use --print for any other", name, strings.Join(ClientNames(), ", "))
		}
	}
	return slices.DeleteFunc(clients(), func(c client) bool { return !slices.Contains(names, c.name) }), nil
}

func (c client) installed() bool {
	return exists(c.File) || exists(cmp.Or(c.Folder, filepath.Dir(c.File))) || onPath(c.Program)
}
