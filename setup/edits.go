package setup

import "slices"

// fileEdits holds one edit for each file, so that each is backed up and written once.
type fileEdits []fileEdit

type fileEdit struct {
	path   string
	change edit
}

// add skips an empty path, which is a file that the client does not have.
func (edits *fileEdits) add(path string, change edit) {
	if path == "" {
		return
	}
	i := slices.IndexFunc(*edits, func(e fileEdit) bool { return e.path == path })
	if i < 0 {
		*edits = append(*edits, fileEdit{path, change})
		return
	}
	first := (*edits)[i].change
	(*edits)[i].change = func(rev *revision) error {
		if err := first(rev); err != nil {
			return err
		}
		return change(rev)
	}
}
