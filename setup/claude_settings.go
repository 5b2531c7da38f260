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
func parseForClaude(d *draft) (*jsonDocument, error) {
	doc, err := parseJSON(d.text, d.added)
	if err != nil {
		return nil, err
	}
	isFirstEdit := len(d.changes) == 0
	wasUTF8 := bytes.HasSuffix(d.original, d.text) // with or without a byte-order mark
	if isFirstEdit && !wasUTF8 {
		d.changed("save it as UTF-8, which Claude Code can read")
	}
	dropped, err := doc.standardize()
	if dropped {
		d.changed("drop comments and trailing commas, which Claude Code cannot read (the backup has them)")
	}
	return doc, err
}

// editClaudeSettings lets a ring work with nobody at the terminal.
func editClaudeSettings(d *draft) error {
	doc, err := parseForClaude(d)
	if err != nil {
		return err
	}
	if err := allowTools(d, doc); err != nil {
		return err
	}
	if err := keepInForeground(d, doc); err != nil {
		return err
	}
	d.text = doc.bytes()
	return nil
}

func allowTools(d *draft, doc *jsonDocument) error {
	for _, rule := range toolRules() {
		listedIn := func(list string) bool {
			rules, _ := doc.get("permissions", list).([]any)
			return slices.ContainsFunc(rules, func(r any) bool { return r == rule || r == serverRule || r == serverRule+"__*" })
		}
		switch {
		case listedIn("deny"):
			d.remark("Your permissions.deny blocks %s. Remove it there to use it.", rule)
		case listedIn("ask"):
			d.remark("Your permissions.ask makes %s wait for a prompt in the terminal.", rule)
		case !listedIn("allow"):
			if err := doc.set(rule, "permissions", "allow", listEnd); err != nil {
				return err
			}
			d.added.record("permissions", "allow", rule)
			d.changed("allow %s: it runs without a permission prompt", rule)
		}
	}
	return nil
}

func keepInForeground(d *draft, doc *jsonDocument) error {
	if doc.get("env", backgroundAfter) != nil {
		return nil
	}
	d.added.record("env", backgroundAfter)
	d.changed("set %s to 0: Claude waits for a slow call, to any MCP server, instead of moving on after 2 minutes", backgroundAfter)
	return doc.set("0", "env", backgroundAfter)
}

func restoreClaudeSettings(d *draft) error {
	doc, err := parseJSON(d.text, d.added)
	if err != nil {
		return err
	}
	allowed, _ := doc.get("permissions", "allow").([]any)
	for _, rule := range toolRules() {
		if i := slices.Index(allowed, any(rule)); i >= 0 && d.added.has("permissions", "allow", rule) {
			doc.remove("permissions", "allow", strconv.Itoa(i))
			allowed = slices.Delete(allowed, i, i+1)
			d.changed("stop allowing %s", rule)
		}
	}
	disallowPasted(d, doc)
	if d.added.has("env", backgroundAfter) && doc.get("env", backgroundAfter) == "0" {
		doc.remove("env", backgroundAfter)
		d.changed("unset %s", backgroundAfter)
	}
	doc.removeEmpty()
	d.text = doc.bytes()
	d.uninstalled = true
	return nil
}
