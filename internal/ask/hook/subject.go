package hook

import (
	"path/filepath"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// longestSubject fits on one line of the window.
const longestSubject = 48

// subject titles a call with what it runs or the file that it touches. It is empty for other calls.
func (e event) subject() string {
	command, isCommand := e.Input.text("command")
	_, isWholeFile := e.Input["content"]
	switch {
	case isShell(e.Tool) && isCommand && !isBlank(command):
		first, rest, _ := strings.Cut(strings.TrimSpace(command), "\n")
		first = ring.RevealLine(ring.Literal(first))
		if rest != "" {
			first += " …"
		}
		return "Run " + ring.Shorten(first, longestSubject)
	case e.file() == "":
		return ""
	case e.Tool == "Write", e.Tool == "edit" && isWholeFile:
		return "Write " + e.shortFile()
	case e.Tool == "Edit", e.Tool == "edit", e.Tool == "NotebookEdit":
		return "Edit " + e.shortFile()
	case e.Tool == "Read", e.Tool == "read":
		return "Read " + e.shortFile()
	}
	return ""
}

func isShell(tool string) bool { return tool == "Bash" || tool == "bash" || tool == "PowerShell" }

// shortFile starts at the project's folder, and keeps the end of a long path.
func (e event) shortFile() string {
	path := e.file()
	if e.Folder != "" {
		path = strings.TrimPrefix(path, e.Folder+string(filepath.Separator))
	}
	name := []rune(literalLine(path))
	if len(name) > longestSubject {
		return "…" + string(name[len(name)-longestSubject+1:])
	}
	return string(name)
}

func isFileTool(tool string) bool { return tool == "Edit" || tool == "edit" || tool == "Write" }
