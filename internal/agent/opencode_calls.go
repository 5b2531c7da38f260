package agent

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/tidwall/gjson"
)

// describeOpenCode prefers what the prompt itself says. The call's arguments
// come from the plugin, which leaves them out if two calls fit the prompt.
func describeOpenCode(d *describer, e Event) {
	permission, metadata := e.fields["details"].Get("permission").Str, e.fields["details"].Get("metadata")
	command := metadata.Get("command")
	if permission == "edit" && metadata.Get("diff").Exists() {
		describeOpenCodeChange(d, metadata)
		d.rest = nil // the diff stands for all the arguments
		return
	}
	if e.Kind == Prompted && (e.input == nil || command.Exists() && command.Str != gjson.ParseBytes(e.input["command"]).Str) {
		d.rest = argumentsOf(e.fields["details"].Get("{patterns,metadata}"))
		if command.Exists() {
			d.rest = argumentsOf(metadata.Get("{command}"))
		}
		if permission != "doom_loop" { // which is about no call in particular
			d.Doubt = "Ring cannot tell which call this prompt is for"
		}
	}
	if permission == "external_directory" {
		d.warn("Reaches outside the project: " + e.fields["details"].Get("patterns|@ugly").Raw)
	}
	switch tool := e.Tool; {
	case command.Exists() && d.has("command"):
		if d.has("workdir") {
			d.base = RealPath(d.absolute(d.take("workdir")))
		}
		d.command()
		if d.Doubt != "" {
			d.Folder = ""
		}
	case tool == "read" && d.has("filePath"):
		d.read(d.take("filePath"))
	case tool == "write" && d.has("filePath", "content"):
		d.write(d.take("filePath"), d.take("content"))
	case tool == "webfetch" && d.has("url"):
		d.show("Fetch this address", "url")
		d.mention("format", "timeout")
	case tool == "edit" || tool == "apply_patch": // which match loosely
		d.Doubt = "OpenCode has not said what this edit will change"
		fallthrough
	default:
		d.anyTool(tool)
	}
}

// describeOpenCodeChange shows the diff that OpenCode has made of what it is about to write.
func describeOpenCodeChange(d *describer, metadata gjson.Result) {
	files := metadata.Get("files").Array()
	if len(files) == 0 {
		files = metadata.Get(`[{"filePath":filepath,"patch":diff}]`).Array()
	}
	var parts []string
	for _, file := range files {
		action, hunks := openCodeAction(d, file), hunksOf(cmp.Or(file.Get("patch").Str, file.Get("diff").Str))
		if len(files) == 1 {
			d.Question = action + "?"
			d.patch(hunks)
			return
		}
		parts = append(parts, strings.TrimSuffix("*** "+action+"\n"+hunks, "\n"))
	}
	d.Question = fmt.Sprintf("Change %d files?", len(files))
	d.patch(strings.Join(parts, "\n"))
}

func openCodeAction(d *describer, file gjson.Result) string {
	name, _, err := d.changes(file.Get("filePath").Str)
	action := "Edit " + name
	switch kind := file.Get("type").Str; {
	case kind == "delete":
		return "Delete " + name
	case kind == "move":
		action = "Move " + name + " to "
		name, _, err = d.changes(file.Get("movePath").Str)
		action += name
	case kind == "add" || errors.Is(err, fs.ErrNotExist):
		action = "Create " + name
	default:
		return action
	}
	if !errors.Is(err, fs.ErrNotExist) { // its diff does not show that
		d.warn("Replaces all that is in " + name)
	}
	return action
}
