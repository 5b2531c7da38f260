package setup

import (
	_ "embed"
	"strings"
)

//go:embed note.md
var note string

// The markers let uninstall find the note after the user has reworded it.
const (
	noteStart = "<!-- ring-mcp -->"
	noteEnd   = "<!-- /ring-mcp -->"
)

// newSentence starts the part of the note that an earlier Ring did not write.
const newSentence = " The answers that Ring's tools return"

// addNote leaves alone a note that the user has reworded.
func (c client) addNote(d *draft) error {
	text := string(d.text)
	current := strings.ReplaceAll(note, "\r", "")
	earlier, _, _ := strings.Cut(current, newSentence)
	old := earlier + "\n"
	renewed := current
	isMarked := strings.Contains(text, noteStart) // else the user may have pasted it
	if isMarked {
		old = markNote(old)
		renewed = markNote(renewed)
	}
	old = withLineBreaksOf(text, old)
	switch {
	case !isMarked && strings.Contains(oneLine(text), oneLine(note)):
	case strings.Contains(text, old):
		d.text = []byte(strings.Replace(text, old, withLineBreaksOf(text, renewed), 1))
		d.changed("renew the note that tells %s when to ring", c.title)
	case !isMarked:
		d.text = []byte(appendBlock(text, markNote(current)))
		d.changed("add a note that tells %s when to ring", c.title)
	}
	return nil
}

func markNote(text string) string { return noteStart + "\n" + text + noteEnd + "\n" }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func removeNote(d *draft) error {
	d.uninstalled = true
	before, rest, started := strings.Cut(string(d.text), noteStart)
	_, after, ended := strings.Cut(rest, noteEnd)
	switch {
	case ended:
		after = trimBreak(after)
		endsParagraph := after == "" || trimBreak(after) != after
		if endsParagraph {
			before = trimBlankLine(before)
		}
		d.text = []byte(before + after)
		d.changed("remove the note on when to ring")
	case started:
		d.remark("The note on when to ring stays, because its closing %s is gone.", noteEnd)
	}
	return nil
}
