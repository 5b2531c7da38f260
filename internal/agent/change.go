package agent

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// changes notes that the call changes a file, and returns its name and its content so far.
func (d *describer) changes(path string) (name, content string, err error) {
	path = d.absolute(path)
	d.versions[path] = versionOf(path)
	content, err = readText(path)
	return d.name(path), content, err
}

// write is for a call that gives a file's whole content.
func (d *describer) write(path, content string) {
	name, before, err := d.changes(path)
	if mark := "\ufeff"; strings.HasPrefix(before, mark) && !strings.HasPrefix(content, mark) {
		content = mark + content // the clients keep a byte-order mark
	}
	d.Question = "Overwrite " + name + "?"
	d.Diff = diff.Files(before, content)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		d.Question = "Create " + name + "?"
	case err != nil || d.Diff.Length() > ring.MaxDetails && before != "":
		d.Diff = diff.Files("", content)
		d.warn("Replaces all that is there, which cannot be shown")
	case before == content:
		d.note("The file has this content already")
	}
	if d.Diff.IsZero() {
		d.Text = "(an empty file)"
	}
}

// read is for a call that only reads a file.
func (d *describer) read(path string) {
	d.Question = "Read " + d.name(path) + "?"
	d.Text = path
	d.mention("offset", "limit", "pages")
}

// hunksOf leaves out the lines with which a unified diff names its file.
func hunksOf(patch string) string {
	_, hunks, found := strings.Cut("\n"+patch, "\n@@")
	if !found {
		return ""
	}
	return "@@" + strings.TrimSuffix(hunks, "\n")
}

// patch shows a change as the client wrote it.
func (d *describer) patch(text string) {
	if d.Diff = diff.Patch(text); text == "" {
		d.Diff, d.Text = diff.Diff{}, "(no line changes)"
	}
}
