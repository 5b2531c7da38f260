package agent

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

// A realEdit is a real client's prompt, with its files before and after it was allowed. A link starts with "->".
type realEdit struct {
	Name          string
	Event         json.RawMessage
	Before, After map[string]string
}

func TestTheFileAfterAllowIsWhatTheTabShowed(t *testing.T) {
	leftToTheTerminal := []string{"claude-code/crlf in the new text", "claude-code/mixed endings", "claude-code/curly quotes"}
	for name, file := range map[string]string{Default: "testdata/edits.jsonl", "opencode": "testdata/opencode/edits.jsonl"} {
		recording, err := os.ReadFile(file)
		must(t, err)
		for line := range strings.Lines(string(recording)) {
			title := name + "/" + gjson.Get(line, "name").Str
			t.Run(title, func(t *testing.T) {
				edit, e := replay(t, name, line)
				if call := e.Describe(); (call.Doubt != "") != slices.Contains(leftToTheTerminal, title) {
					t.Fatalf("the doubt is %q", call.Doubt)
				} else if call.Doubt == "" {
					edit.check(t, call, e)
				}
			})
		}
	}
}

// replay lays an edit's files out in a home folder of its own.
func replay(t *testing.T, client, line string) (edit realEdit, e Event) {
	home := filepath.ToSlash(scratch.Home(t))
	must(t, json.Unmarshal([]byte(strings.ReplaceAll(line, "/home/me", home)), &edit))
	for path, content := range edit.Before {
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		target, isLink := strings.CutPrefix(content, "->")
		if isLink && runtime.GOOS == "windows" {
			t.Skip("Windows makes links only with a privilege")
		} else if isLink {
			must(t, os.Symlink(target, path))
		} else {
			must(t, os.WriteFile(path, []byte(content), 0o600))
		}
	}
	return edit, read(t, client, string(edit.Event))
}

func (edit realEdit) check(t *testing.T, call Call, e Event) {
	changed := slices.DeleteFunc(slices.Collect(maps.Keys(edit.After)), func(path string) bool {
		before, existed := edit.Before[path]
		return existed && before == edit.After[path]
	})
	if len(changed) != 1 {
		t.Fatalf("the client changed %q", changed)
	}
	path := changed[0]
	name, isInside := within(e.Folder, path)
	if said := call.Question + strings.Join(call.Warnings, ""); !isInside && !strings.Contains(said, "Outside the project, through a link: "+WithTilde(path)) ||
		isInside && !strings.Contains(said, name) {
		t.Errorf("%s was written, but the tab said %q", path, said)
	}
	before, after := edit.Before[path], edit.After[path]
	if e.Tool == "NotebookEdit" {
		checkCell(t, call.Diff, before, after)
		return
	}
	// Neither client's diff shows line endings that stay as they are, and OpenCode's shows no byte-order mark.
	keepsEndings := strings.Contains(before, "\r\n") && strings.Contains(after, "\r\n")
	plain := func(text string) []string {
		if keepsEndings {
			text = strings.ReplaceAll(text, "\r\n", "\n")
		}
		if e.Client.Title == "OpenCode" {
			text = strings.TrimPrefix(text, "\ufeff")
		}
		var lines []string
		for line := range strings.Lines(text) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
		return lines
	}
	if got := applied(t, call.Diff, plain(before)); !slices.Equal(got, plain(after)) {
		t.Errorf("the tab showed %q, but the file became %q", got, after)
	}
}

// applied follows the numbered lines of a diff, as a reader would.
func applied(t *testing.T, d diff.Diff, before []string) (after []string) {
	var indent string // which OpenCode leaves out where all the lines share it
	removed := map[int]bool{}
	for _, line := range d.Lines() {
		if line.Kind == diff.Removed {
			var fits bool
			removed[line.Number] = true
			if indent, fits = strings.CutSuffix(before[line.Number-1], line.Text); !fits || strings.TrimSpace(indent) != "" {
				t.Errorf("line %d is %q, not %q", line.Number, before[line.Number-1], line.Text)
			}
		}
	}
	for i, text := range before {
		if !removed[i+1] {
			after = append(after, text)
		}
	}
	for _, line := range d.Lines() {
		if line.Kind == diff.Added {
			after = slices.Insert(after, line.Number-1, indent+line.Text)
		}
	}
	return after
}

// checkCell wants the diff to be that of the one cell that went and the one that came.
func checkCell(t *testing.T, d diff.Diff, before, after string) {
	onlyIn := func(notebook, other string) (source string) {
		for _, cell := range gjson.Get(notebook, "cells.#.source|@ugly").Array() {
			if !strings.Contains(gjson.Get(other, "cells.#.source|@ugly").Raw, cell.Raw) {
				for _, part := range cell.Array() {
					source += part.Str
				}
			}
		}
		return source
	}
	if want := diff.Excerpts(onlyIn(before, after), onlyIn(after, before)); want.IsZero() || d.String() != want.String() {
		t.Errorf("the tab showed %q, but the change was %q", d, want)
	}
}

func TestALoopOfLinksEnds(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows makes links only with a privilege")
	}
	path := filepath.Join(t.TempDir(), "loop")
	must(t, os.Symlink("loop/loop", path))
	if got := RealPath(path); !strings.HasSuffix(got, "loop") {
		t.Errorf("it leads to %q", got)
	}
}
