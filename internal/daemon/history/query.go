package history

import (
	"fmt"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// ShortID is the start of an id that Ring made, and the whole of any other.
func (e Entry) ShortID() string {
	const length = 8
	if uuid.Validate(e.ID) == nil {
		return e.ID[:length]
	}
	return e.ID
}

// OfProject keeps the entries of one project, whatever the case of its name.
func OfProject(entries []Entry, project string) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool { return !strings.EqualFold(e.Origin.Project, project) })
}

// OfRing returns the entry of the ring whose id is or starts with id, and any
// late answers to it. If a script has used the id again, it is the newest ring.
func OfRing(entries []Entry, id string) ([]Entry, error) {
	isWhole := slices.ContainsFunc(entries, func(e Entry) bool { return e.ID == id })
	var found []Entry
	for _, e := range entries {
		switch {
		case id == "" || !strings.HasPrefix(e.ID, id) || isWhole && e.ID != id:
		case len(found) > 0 && found[0].ID != e.ID:
			return nil, fmt.Errorf("%q starts the ids of several rings, such as %s and %s: give more of it", id, found[0].ID, e.ID)
		case e.Status == ring.Late:
			found = append(found, e)
		default:
			found = []Entry{e}
		}
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("no ring with the id %q is recorded: see `ring-mcp history`, or `ring-mcp list` if it is still open", ring.Shorten(id, 60))
	}
	return found, nil
}
