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
func (c client) addNote(rev *revision) error {
	text := string(rev.text)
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
		rev.text = []byte(strings.Replace(text, old, withLineBreaksOf(text, renewed), 1))
		rev.changed("renew the note that tells %s when to ring", c.title)
	case !isMarked:
		rev.text = []byte(appendBlock(text, markNote(current)))
		rev.changed("add a note that tells %s when to ring", c.title)
	}
	return nil
}

func markNote(text string) string { return noteStart + "\n" + text + noteEnd + "\n" }

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func removeNote(rev *revision) error {
	rev.uninstalled = true
	before, rest, started := strings.Cut(string(rev.text), noteStart)
	_, after, ended := strings.Cut(rest, noteEnd)
	switch {
	case ended:
		after = trimBreak(after)
		endsParagraph := after == "" || trimBreak(after) != after
		if endsParagraph {
			before = trimBlankLine(before)
		}
		rev.text = []byte(before + after)
		rev.changed("remove the note on when to ring")
	case started:
		rev.remark("The note on when to ring stays, because its closing %s is gone.", noteEnd)
	}
	return nil
}
