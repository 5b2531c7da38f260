package hook

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

func describeClaude(e event) call {
	d := e.describer()
	d.project = cmp.Or(os.Getenv("CLAUDE_PROJECT_DIR"), d.project) // the event's folder follows cd
	switch tool := e.Tool; {
	case (tool == "Bash" || tool == "PowerShell") && d.has("command"):
		d.command()
		if d.flag("dangerouslyDisableSandbox") {
			d.warn("Runs outside the sandbox")
		}
		if d.flag("run_in_background") {
			d.note("Goes on in the background")
		}
	case tool == "Edit" && d.has("file_path", "old_string", "new_string"):
		describeClaudeEdit(d, d.take("file_path"), d.take("old_string"), d.take("new_string"), d.flag("replace_all"))
	case tool == "Write" && d.has("file_path", "content"):
		d.write(d.take("file_path"), d.take("content"))
	case tool == "NotebookEdit" && d.has("notebook_path", "new_source"):
		describeClaudeCell(d)
	case tool == "Read" && d.has("file_path"):
		d.read(d.take("file_path"))
	case tool == "WebFetch" && d.has("url"):
		d.show("Fetch this address", "url")
		d.purpose = d.take("prompt")
	case tool == planTool && d.has("plan"):
		d.question, d.text, d.isPlan = "Go ahead with this plan?", d.take("plan"), true
		d.take("planFilePath") // where that text is kept
	default:
		d.anyTool(tool)
	}
	return d.finish()
}

// describeClaudeEdit is sure only of an exact match. Without one Claude Code
// looks for other quotes and escapes, and then adapts the new text to them.
func describeClaudeEdit(d *describer, path, old, next string, everywhere bool) {
	if old == "" { // which it takes only for a new or blank file
		d.write(path, next)
		return
	}
	name, before, err := d.changes(path)
	d.question = "Edit " + name + "?"
	d.diff = diff.Excerpts(old, next)
	if strings.Count(before, "\r\n") == strings.Count(before, "\n") && !strings.Contains(next, "\r") {
		before = strings.ReplaceAll(before, "\r\n", "\n") // it matches such a file so, and keeps its line endings
	}
	switch matches := strings.Count(before, old); {
	case err != nil || matches*len(next) > largestFile:
		d.doubt = "Ring cannot show this edit in its file"
	case strings.Contains(before, "\r\n"):
		d.doubt = "This edit may also change the file's line endings"
	case matches == 0 || matches > 1 && !everywhere:
		d.doubt = "Ring cannot tell which text this edit replaces"
	default:
		if next == "" && !strings.HasSuffix(old, "\n") && strings.Contains(before, old+"\n") {
			old += "\n" // it deletes the line break too, even if that joins two lines
		}
		d.diff = diff.Files(before, strings.ReplaceAll(before, old, next))
		if matches > 1 {
			d.question = fmt.Sprintf("Edit %s in %d places?", name, strings.Count(before, old))
		}
	}
}

func describeClaudeCell(d *describer) {
	name, notebook, _ := d.changes(d.take("notebook_path")) // one that cannot be read has no cells
	id, source, kind, mode := d.take("cell_id"), d.take("new_source"), d.take("cell_type"), cmp.Or(d.take("edit_mode"), "replace")
	number, cell := findCell(notebook, id)
	var old string
	for _, line := range cell.Get("source").Array() { // a list of lines, or one text
		old += line.Str
	}
	kind = cmp.Or(kind, cell.Get("cell_type").Str)
	switch {
	case mode == "insert" && id == "":
		d.question, d.diff = "Add a first cell to "+name+"?", diff.Excerpts("", source)
	case number == 0 || mode != "insert" && mode != "delete" && mode != "replace":
		d.question, d.diff = "Edit "+name+"?", diff.Excerpts("", source)
		d.doubt = "Ring cannot tell which cell this changes, or how"
	case mode == "insert":
		d.question, d.diff = fmt.Sprintf("Add a cell after cell %d of %s?", number, name), diff.Excerpts("", source)
	case mode == "delete":
		d.question, d.diff = fmt.Sprintf("Delete cell %d of %s?", number, name), diff.Excerpts(old, "")
		kind = cell.Get("cell_type").Str
	default:
		d.question, d.diff = fmt.Sprintf("Edit cell %d of %s?", number, name), diff.Excerpts(old, source)
		if kind != cell.Get("cell_type").Str {
			d.warn(fmt.Sprintf("Changes the cell's type from %q to %q", cell.Get("cell_type").Str, kind))
		}
	}
	if d.diff.IsZero() {
		d.text = "(an empty cell)"
	}
	if kind != "" {
		d.note("Cell type: " + label(kind))
	}
}

// findCell takes an id, or else a position such as cell-0. The number that it returns starts at 1, and is 0 for none.
func findCell(notebook, id string) (number int, cell gjson.Result) {
	cells := gjson.Get(notebook, "cells").Array()
	for i, cell := range cells {
		if id != "" && cell.Get("id").Str == id {
			return i + 1, cell
		}
	}
	digits, isPosition := strings.CutPrefix(id, "cell-")
	if i, err := strconv.ParseUint(digits, 10, 31); isPosition && err == nil && int(i) < len(cells) {
		return int(i) + 1, cells[i]
	}
	return 0, gjson.Result{}
}
