package setup

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
)

const (
	pastedRuleEnd = programName + "/pasted/**)"
	// pastedKey stands for the rules in a receipt, whose lines cannot hold a path.
	pastedKey = "Read(pasted)"
)

// allowPasted lets Claude Code read what the person pastes, since a hook can give it only the path.
func allowPasted(rev *revision) error {
	dir, err := pasted.Folder()
	if err != nil {
		return err
	}
	doc, err := parseForClaude(rev)
	if err != nil {
		return err
	}
	// Behind a symlink, Claude Code wants a rule for the path and one for where it leads.
	for _, path := range slices.Compact([]string{dir, agent.RealPath(dir)}) {
		rule := readRule(path)
		if allowed, _ := doc.get("permissions", "allow").([]any); slices.Contains(allowed, any(rule)) {
			continue
		}
		if err := doc.set(rule, "permissions", "allow", listEnd); err != nil {
			return err
		}
		rev.added.record("permissions", "allow", pastedKey)
		rev.changed("allow %s: Claude reads the pictures that you paste without a prompt", rule)
	}
	rev.text = doc.bytes()
	return nil
}

// readRule writes a folder as Claude Code matches it: like .gitignore, from ~/ or from //, and C:\ as /c/.
func readRule(dir string) string {
	start := "/"
	if below, err := filepath.Rel(agent.Home(), dir); err == nil && filepath.IsLocal(below) {
		start = "~/"
		dir = below
	} else if drive := filepath.VolumeName(dir); len(drive) == len("C:") {
		dir = "/" + strings.ToLower(drive[:1]) + dir[len(drive):]
	}
	escaped := strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`).Replace(filepath.ToSlash(dir))
	return "Read(" + start + escaped + "/**)"
}

// disallowPasted knows the rules by their end, since the cache may have moved.
func disallowPasted(rev *revision, doc *jsonDocument) {
	allowed, _ := doc.get("permissions", "allow").([]any)
	for i, value := range slices.Backward(allowed) {
		rule, _ := value.(string)
		if strings.HasPrefix(rule, "Read(") && strings.HasSuffix(rule, pastedRuleEnd) && rev.added.has("permissions", "allow", pastedKey) {
			doc.remove("permissions", "allow", strconv.Itoa(i))
			rev.changed("stop allowing %s", rule)
		}
	}
}
