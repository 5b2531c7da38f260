package hook

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

const (
	// largestFile is the most that is read to put a change in its place.
	largestFile = 8 << 20
	longestDiff = ring.MaxDetails
)

// A change is what a call does to a file.
type change struct {
	diff diff.Diff
	// shows names the arguments that the diff stands for. All others are shown as they are.
	shows []string
	// remark says what the diff cannot.
	remark string
}

// text returns an argument that is a string.
func (a arguments) text(name string) (text string, ok bool) {
	value := a[name]
	return text, len(value) > 0 && value[0] == '"' && json.Unmarshal(value, &text) == nil
}

// file is the path that a call names, if any.
func (e event) file() string {
	for _, name := range []string{"file_path", "filePath", "notebook_path"} {
		if path, ok := e.Input.text(name); ok {
			return path
		}
	}
	return ""
}

// change is zero for a call that edits no file, or whose arguments are not the usual ones.
func (e event) change() change {
	switch e.Tool {
	case "Edit":
		return e.edit("old_string", "new_string", "replace_all")
	case "Write":
		return e.write("content")
	case "edit": // OpenCode asks with one name for all three
		if _, ok := e.Input["oldString"]; ok {
			return e.edit("oldString", "newString", "replaceAll")
		}
		if _, ok := e.Input["content"]; ok {
			return e.write("content")
		}
		return e.patch("patchText", "diff")
	case "apply_patch":
		return e.patch("command", "input")
	}
	return change{}
}

func (e event) edit(oldName, newName, allName string) change {
	old, hasOld := e.Input.text(oldName)
	next, hasNext := e.Input.text(newName)
	if !hasOld || !hasNext || old == next {
		return change{}
	}
	c := change{diff: diff.Excerpts(old, next), shows: []string{oldName, newName}}
	everywhere := string(e.Input[allName]) == "true"
	if string(e.Input[allName]) == "false" {
		c.shows = append(c.shows, allName)
	}
	before, err := e.readFile()
	if !strings.Contains(old+next, "\r") && strings.Count(before, "\r\n") == strings.Count(before, "\n") {
		before = strings.ReplaceAll(before, "\r\n", "\n") // the client matches such a file so, and keeps its line endings
	}
	// Where it is not certain what the client will replace, the diff is of the arguments alone.
	matches := strings.Count(before, old)
	if err != nil || old == "" || matches == 0 || matches > 1 && !everywhere || matches*len(next) > largestFile {
		return c
	}
	if e.Tool == "Edit" && next == "" && !strings.HasSuffix(old, "\n") && strings.Contains(before, old+"\n") {
		old += "\n" // Claude Code deletes the line break too, even if that joins two lines
	}
	if inFile := diff.Files(before, strings.ReplaceAll(before, old, next)); inFile.Length() <= longestDiff {
		c.diff = inFile
	}
	return c
}

func (e event) write(name string) change {
	content, ok := e.Input.text(name)
	if !ok {
		return change{}
	}
	c := change{diff: diff.Files("", content), shows: []string{name}}
	before, err := e.readFile()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		c.remark = "(a new file)"
	case err != nil:
		c.remark = "(replaces what is there, which cannot be shown)"
	case before == content:
		c.diff = diff.Files(before, content)
		c.remark = "(the file has this content already)"
	default:
		if inFile := diff.Files(before, content); inFile.Length() <= longestDiff {
			c.diff = inFile
		} else {
			c.remark = "(replaces what is there, which is too long to show)"
		}
	}
	if c.diff.IsZero() {
		c.shows = nil
	}
	return c
}

func (e event) patch(names ...string) change {
	for _, name := range names {
		if text, ok := e.Input.text(name); ok && text != "" {
			return change{diff: diff.Patch(strings.TrimSuffix(text, "\n")), shows: []string{name}}
		}
	}
	return change{}
}

var errNotText = errors.New("it is no text file on this machine, or too large")

// readFile never opens a network path, where that alone would send the user's credentials.
func (e event) readFile() (string, error) {
	path := e.file()
	if !filepath.IsAbs(path) {
		path = filepath.Join(e.Folder, path)
	}
	if e.file() == "" || strings.HasPrefix(filepath.ToSlash(path), "//") {
		return "", errNotText
	}
	info, err := os.Stat(path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() || info.Size() > largestFile { // opening a pipe would hang
		return "", errNotText
	}
	data, err := os.ReadFile(path)
	if err == nil && (!utf8.Valid(data) || strings.ContainsRune(string(data), 0)) {
		return "", errNotText
	}
	return string(data), err
}
