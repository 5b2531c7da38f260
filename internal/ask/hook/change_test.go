package hook

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

type input = map[string]any

// changing is a call on src/a.txt, which holds content unless that is nil.
func changing(t *testing.T, tool string, content any, arguments input) ring.Request {
	t.Helper()
	folder := t.TempDir()
	path := filepath.Join(folder, "src", "a.txt")
	must(t, os.Mkdir(filepath.Dir(path), 0o700))
	if content != nil {
		must(t, os.WriteFile(path, fmt.Append(nil, content), 0o600))
	}
	arguments["file_path"] = path
	h := calling(t, tool, asJSON(arguments))
	h.Folder = folder
	request := h.permissionRequest()
	must(t, request.Validate())
	request.Message = strings.ReplaceAll(request.Message, "file_path: "+path, "PATH")
	request.Message = strings.ReplaceAll(request.Message, folder, "FOLDER")
	return request
}

func sketch(request ring.Request) string {
	parts := []string{request.Message}
	for _, line := range request.Diff.Lines() {
		parts = append(parts, strings.TrimPrefix(fmt.Sprint(line.Number), "0")+line.Sign()+line.Text)
	}
	return strings.Join(parts, "|")
}

func TestAChangeIsShownAsADiff(t *testing.T) {
	edit := func(old, next string, all bool) input {
		return input{"old_string": old, "new_string": next, "replace_all": all}
	}
	const lines = "a\nb\nc\nd\nlimit 20\ne\nf\ng\nh\ni\n"
	for _, c := range []struct {
		tool      string
		content   any
		arguments input
		want      string
	}{
		{"Edit", lines, edit(lines, strings.Replace(lines, "20", "25", 1), false), "PATH|1 unchanged line|2 b|3 c|4 d|5-limit 20|5+limit 25|6 e|7 f|8 g|2 unchanged lines"},
		{"Edit", "x\ny\nx\n", edit("x", "z", true), "PATH\nreplace_all: true|1-x|1+z|2 y|3-x|3+z"},
		{"Edit", "x\ny\nx\n", edit("x", "z", false), "PATH|-x|+z"},
		{"Edit", "other\n", edit("x", "z", false), "PATH|-x|+z"},
		{"Edit", nil, edit("x", "z", false), "PATH|-x|+z"},
		{"Edit", nil, input{"old_string": "x", "new_string": "z", "added_later": 1}, "PATH\nadded_later: 1|-x|+z"},
		{"Edit", nil, input{"old_string": "x", "new_string": 1}, "PATH\nnew_string: 1\nold_string: x"},
		// These three are what Claude Code does to the file.
		{"Edit", "a // gone\nb\n", edit(" // gone", "", false), "PATH|1-a // gone|2-b|1+ab"},
		{"Edit", "one\r\ntwo\r\n", edit("one\ntwo", "1\ntwo", false), "PATH|1-one|1+1|2 two"},
		{"Write", "x\r\n", input{"content": "x\n"}, "PATH|1-x\r|1+x"},

		{"Write", nil, input{"content": "a\n"}, "PATH\n(a new file)|1+a"},
		{"Write", nil, input{"content": ""}, "PATH\n(a new file)\ncontent: \"\""},
		{"Write", "a\n", input{"content": ""}, "PATH|1-a"},
		{"Write", "a\n", input{"content": "a\n"}, "PATH\n(the file has this content already)|1 unchanged line"},
		{"Write", "\x00", input{"content": "a\n"}, "PATH\n(replaces what is there, which cannot be shown)|1+a"},
		{"Write", strings.Repeat("old\n", 100_000), input{"content": "a\n"}, "PATH\n(replaces what is there, which is too long to show)|1+a"},
		{"edit", "a x\nb\n", input{"oldString": " x", "newString": ""}, "PATH|1-a x|1+a|2 b"},
		{"apply_patch", nil, input{"command": "*** Begin Patch\n-a\n+b\n"}, "PATH\n(in FOLDER)|*** Begin Patch|-a|+b"},
	} {
		if got := sketch(changing(t, c.tool, c.content, c.arguments)); got != c.want {
			t.Errorf("got  %q\nwant %q", got, c.want)
		}
	}
}

func TestAPromptIsTitledWithItsFileOrCommandOnTheSurfacesOnly(t *testing.T) {
	for want, request := range map[string]ring.Request{
		"Write " + filepath.Join("src", "a.txt"):  changing(t, "Write", nil, input{"content": "secret"}),
		"Run touch slow.txt; sleep 15":            recorded(t, "bash").permissionRequest(),
		"Run ls ;rm<U+00A0>x …":                   calling(t, "Bash", asJSON(input{"command": "ls" + strings.Repeat(" ", 400) + ";rm\u00a0x\nmore"})).permissionRequest(),
		"Read …" + strings.Repeat("d", 45) + "/x": calling(t, "Read", asJSON(input{"file_path": strings.Repeat("d", 300) + "/x"})).permissionRequest(),
		"Allow mcp__db__run?":                     calling(t, "mcp__db__run", `{"command": "x", "file_path": "y"}`).permissionRequest(),
	} {
		if got := request.Heading(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if public := request.Public(); !strings.HasPrefix(public.Heading(), "Allow ") || public.Body() != "" {
			t.Errorf("outside the surfaces it is %+v", public)
		}
	}
}

func TestInputUpToTheLimitCanBeAllowed(t *testing.T) {
	longest := strings.Repeat("a line of 20 letters"[1:]+"\n", ring.MaxDetails/20)
	for text, want := range map[string]bool{longest: true, longest + "x": false} {
		for _, request := range []ring.Request{
			changing(t, "Write", nil, input{"content": text}),
			calling(t, "Bash", asJSON(input{"command": text})).permissionRequest(),
		} {
			must(t, request.Validate())
			isWhole := strings.Count(request.Body(), "20 letters") == ring.MaxDetails/20
			if allows := slices.Contains(request.Options, ring.Allow); allows != want || allows && !isWhole {
				t.Errorf("%s, %d characters: allows is %v, and whole is %v", request.Title, len(text), allows, isWhole)
			}
		}
	}
}
