package markdown

import (
	"regexp"
	"strings"
)

// withLineBreaks mends a message whose writer escaped its line breaks once too
// often: it has none, but \n\n between its parts. A single \n counts only
// before a list item, heading, quote or table row, so that C:\new stays.
func withLineBreaks(message string) string {
	if strings.Contains(strings.TrimSpace(message), "\n") || !strings.Contains(message, `\n\n`) {
		return message
	}
	const (
		kept    = "`[^`]*`" + `|\\\\|\b[A-Za-z]:\\n\\n[a-z]|(?:\\n)+["']\)` // code, a path, the end of a string in a call
		between = `(?:\\n){2,}|\\n *(?:[-*>]|#+|\d+[.)]) |\\n\|`
	)
	pattern := regexp.MustCompile(kept + "|" + between)
	return pattern.ReplaceAllStringFunc(message, func(match string) string {
		if !strings.HasPrefix(match, `\n`) || strings.HasSuffix(match, ")") {
			return match
		}
		return strings.ReplaceAll(match, `\n`, "\n")
	})
}
