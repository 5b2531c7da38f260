package agent

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

func describeClaude(d *describer, e Event) {
	d.Choices = append(d.Choices, claudeGrant(e)...)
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
		d.Purpose = d.take("prompt")
	case tool == planTool && d.has("plan"):
		d.Question, d.Text, d.IsPlan = "Go ahead with this plan?", d.take("plan"), true
		d.take("planFilePath") // where that text is kept
	case tool == questionTool && describeClaudeQuestions(d, e):
	default:
		d.anyTool(tool)
	}
	if e.Tool == planTool {
		d.Choices = planChoices(e)
	}
}

// describeClaudeEdit is sure only of an exact match. Without one Claude Code
// looks for other quotes and escapes, and then adapts the new text to them.
func describeClaudeEdit(d *describer, path, old, next string, everywhere bool) {
	if old == "" { // which it takes only for a new or blank file
		d.write(path, next)
		return
	}
	name, before, err := d.changes(path)
	d.Question = "Edit " + name + "?"
	d.Diff = diff.Excerpts(old, next)
	if strings.Count(before, "\r\n") == strings.Count(before, "\n") && !strings.Contains(next, "\r") {
		before = strings.ReplaceAll(before, "\r\n", "\n") // it matches such a file so, and keeps its line endings
	}
	switch matches := strings.Count(before, old); {
	case err != nil || matches*len(next) > largestFile:
		d.Doubt = "Ring cannot show this edit in its file"
	case strings.Contains(before, "\r\n"):
		d.Doubt = "This edit may also change the file's line endings"
	case matches == 0 || matches > 1 && !everywhere:
		d.Doubt = "Ring cannot tell which text this edit replaces"
	default:
		if next == "" && !strings.HasSuffix(old, "\n") && strings.Contains(before, old+"\n") {
			old += "\n" // it deletes the line break too, even if that joins two lines
		}
		d.Diff = diff.Files(before, strings.ReplaceAll(before, old, next))
		if matches > 1 {
			d.Question = fmt.Sprintf("Edit %s in %d places?", name, strings.Count(before, old))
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
		d.Question, d.Diff = "Add a first cell to "+name+"?", diff.Excerpts("", source)
	case number == 0 || mode != "insert" && mode != "delete" && mode != "replace":
		d.Question, d.Diff = "Edit "+name+"?", diff.Excerpts("", source)
		d.Doubt = "Ring cannot tell which cell this changes, or how"
	case mode == "insert":
		d.Question, d.Diff = fmt.Sprintf("Add a cell after cell %d of %s?", number, name), diff.Excerpts("", source)
	case mode == "delete":
		d.Question, d.Diff = fmt.Sprintf("Delete cell %d of %s?", number, name), diff.Excerpts(old, "")
		kind = cell.Get("cell_type").Str
	default:
		d.Question, d.Diff = fmt.Sprintf("Edit cell %d of %s?", number, name), diff.Excerpts(old, source)
		if kind != cell.Get("cell_type").Str {
			d.warn(fmt.Sprintf("Changes the cell's type from %q to %q", cell.Get("cell_type").Str, kind))
		}
	}
	if d.Diff.IsZero() {
		d.Text = "(an empty cell)"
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
