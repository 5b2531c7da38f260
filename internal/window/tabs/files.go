package tabs

import (
	"fmt"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// AddFiles puts pasted files into the active tab's draft, after StartWriting.
func (m *Model) AddFiles(files []ring.File, now time.Time) {
	m.NotePaste()
	m.active.Files = slices.Concat(m.active.Files, files) // a new list, since the last draft may be on its way
	m.changed(m.active, now)
}

// RemoveFile takes a file out of the active tab's draft, and returns it.
func (m *Model) RemoveFile(i int, now time.Time) ring.File {
	t := m.active
	file := t.Files[i]
	t.Files = slices.Concat(t.Files[:i], t.Files[i+1:])
	m.changed(t, now)
	return file
}

// RefusePaste tells the person why a paste is not in the active tab.
func (m *Model) RefusePaste(cause error, now time.Time) {
	m.active.refuse("what you pasted", fmt.Sprintf("Not pasted: %v.", cause), now)
}

// NotePaste takes back the refusal of an earlier paste, which this one replaces.
func (m *Model) NotePaste() {
	if t := m.active; t.refusedEdit != "" {
		t.refusedEdit = ""
		t.Problem = ""
	}
}
