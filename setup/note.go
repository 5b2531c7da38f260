package setup

import (
	_ "embed"
	"strings"
)

//go:embed note.md
var snippet string

// The markers let uninstall find the snippet after the user has reworded it.
const (
	snippetStart = "<!-- ring-mcp -->"
	snippetEnd   = "<!-- /ring-mcp -->"
)

func (c client) addSnippet(d *draft) error {
	words := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	text := string(d.text)
	if strings.Contains(text, snippetStart) || strings.Contains(words(text), words(snippet)) {
		return nil
	}
	block := snippetStart + "\n" + strings.ReplaceAll(snippet, "\r", "") + snippetEnd + "\n"
	d.text = []byte(appendBlock(text, block))
	d.changed("add a note that tells %s when to ring", c.title)
	return nil
}

func removeSnippet(d *draft) error {
	d.undone = true
	before, rest, started := strings.Cut(string(d.text), snippetStart)
	_, after, ended := strings.Cut(rest, snippetEnd)
	switch {
	case ended:
		if after = trimBreak(after); trimBreak(after) != after || after == "" {
			before = trimBlankLine(before)
		}
		d.text = []byte(before + after)
		d.changed("remove the note on when to ring")
	case started:
		d.remark("The note on when to ring stays, because its closing %s is gone.", snippetEnd)
	}
	return nil
}
