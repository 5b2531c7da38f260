package setup

import (
	"bytes"
	"slices"
	"strconv"
)

// backgroundAfter is Claude Code's delay before it carries on without a call's
// result. It counts only in settings.json, not in the server's own env.
const backgroundAfter = "CLAUDE_CODE_MCP_AUTO_BACKGROUND_MS"

const serverRule = "mcp__" + serverName

func toolRules() []string { return []string{serverRule + "__ring", serverRule + "__ring_wait"} }

// parseForClaude also corrects what makes Claude Code ignore a whole file:
// comments, trailing commas and UTF-16.
func parseForClaude(rev *revision) (*jsonDocument, error) {
	doc, err := parseJSON(rev.text, rev.added)
	if err != nil {
		return nil, err
	}
	isFirstEdit := len(rev.changes) == 0
	wasUTF8 := bytes.HasSuffix(rev.original, rev.text) // with or without a byte-order mark
	if isFirstEdit && !wasUTF8 {
		rev.changed("save it as UTF-8, which Claude Code can read")
	}
	dropped, err := doc.standardize()
	if dropped {
		rev.changed("drop comments and trailing commas, which Claude Code cannot read (the backup has them)")
	}
	return doc, err
}

// editClaudeSettings lets a ring work with nobody at the terminal.
func editClaudeSettings(rev *revision) error {
	doc, err := parseForClaude(rev)
	if err != nil {
		return err
	}
	if err := allowTools(rev, doc); err != nil {
		return err
	}
	if err := keepInForeground(rev, doc); err != nil {
		return err
	}
	rev.text = doc.bytes()
	return nil
}

func allowTools(rev *revision, doc *jsonDocument) error {
	for _, rule := range toolRules() {
		listedIn := func(list string) bool {
			rules, _ := doc.get("permissions", list).([]any)
			return slices.ContainsFunc(rules, func(r any) bool { return r == rule || r == serverRule || r == serverRule+"__*" })
		}
		switch {
		case listedIn("deny"):
			rev.remark("Your permissions.deny blocks %s. Remove it there to use it.", rule)
		case listedIn("ask"):
			rev.remark("Your permissions.ask makes %s wait for a prompt in the terminal.", rule)
		case !listedIn("allow"):
			if err := doc.set(rule, "permissions", "allow", listEnd); err != nil {
				return err
			}
			rev.added.record("permissions", "allow", rule)
			rev.changed("allow %s: it runs without a permission prompt", rule)
		}
	}
	return nil
}

func keepInForeground(rev *revision, doc *jsonDocument) error {
	if doc.get("env", backgroundAfter) != nil {
		return nil
	}
	rev.added.record("env", backgroundAfter)
	rev.changed("set %s to 0: Claude waits for a slow call, to any MCP server, instead of moving on after 2 minutes", backgroundAfter)
	return doc.set("0", "env", backgroundAfter)
}

func restoreClaudeSettings(rev *revision) error {
	doc, err := parseJSON(rev.text, rev.added)
	if err != nil {
		return err
	}
	allowed, _ := doc.get("permissions", "allow").([]any)
	for _, rule := range toolRules() {
		if i := slices.Index(allowed, any(rule)); i >= 0 && rev.added.has("permissions", "allow", rule) {
			doc.remove("permissions", "allow", strconv.Itoa(i))
			allowed = slices.Delete(allowed, i, i+1)
			rev.changed("stop allowing %s", rule)
		}
	}
	disallowPasted(rev, doc)
	if rev.added.has("env", backgroundAfter) && doc.get("env", backgroundAfter) == "0" {
		doc.remove("env", backgroundAfter)
		rev.changed("unset %s", backgroundAfter)
	}
	doc.removeEmpty()
	rev.text = doc.bytes()
	rev.uninstalled = true
	return nil
}
