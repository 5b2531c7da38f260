package hook

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	longestHeadline = 60
	// shortestHeadline keeps "Done." or "Perfect!" from titling a report that has more to say.
	shortestHeadline = 12
	// headlineReach is how far into a message, in bytes, a title is looked for.
	headlineReach = 2000
)

// withHeadline gives a report the start of its message as its title, since the
// reports of several agents must not read the same. A first line that the title
// holds whole leaves the message. If that was all, the old title takes its place.
func withHeadline(report ring.Question) ring.Question {
	title := headline(report.Message)
	if title == "" {
		return report
	}
	first, rest, _ := strings.Cut(report.Message, "\n")
	isUnderlined := strings.HasPrefix(rest, "==") || strings.HasPrefix(rest, "--")
	isOnlyTitle := len(first) < headlineReach && withoutStop(plain(first)) == title
	hasLink := strings.Contains(first, "](") || strings.Contains(first, "://")
	if isOnlyTitle && !isUnderlined && !isItem(first) && !hasLink {
		report.Message = cmp.Or(strings.TrimLeft(rest, "\r\n"), report.Title+".")
	}
	report.Title = title
	return report
}

// headline is the first sentence or heading that says something, outside code and tables.
func headline(message string) string {
	var tooShort string
	inCode := false
	for line := range strings.Lines(strings.ToValidUTF8(message[:min(len(message), headlineReach)], "")) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			inCode = !inCode
			continue
		}
		text := withoutStop(firstSentence(plain(line)))
		switch {
		case inCode, strings.HasPrefix(line, "|"), strings.HasPrefix(line, "!["), !strings.ContainsFunc(text, unicode.IsLetter):
		case len(text) >= shortestHeadline:
			return shortenAtWord(text)
		default:
			tooShort = cmp.Or(tooShort, text)
		}
	}
	return tooShort
}

func isItem(line string) bool {
	return strings.HasPrefix(line, "- ") || strings.HasPrefix(line, "* ") || strings.HasPrefix(line, "> ")
}

// plain takes the commonest Markdown out of a line. A parser would slow the start of every hook.
func plain(line string) string {
	line = strings.TrimSpace(ring.StripColors(line))
	if marks, text, _ := strings.Cut(line, " "); isItem(line) || strings.Trim(marks, "#") == "" {
		line = text
	}
	for {
		before, link, _ := strings.Cut(line, "](")
		_, after, closed := strings.Cut(link, ")")
		open := strings.LastIndexByte(before, '[')
		if !closed || open < 0 {
			break
		}
		line = before[:open] + before[open+1:] + after
	}
	var text strings.Builder
	for i, part := range strings.Split(line, "`") {
		if isCode := i%2 == 1; !isCode && strings.Count(line, "**")%2 == 0 {
			part = strings.ReplaceAll(part, "**", "")
		}
		text.WriteString(part)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// firstSentence takes in the next ones while it is too short to say anything.
func firstSentence(text string) string {
	for i, r := range text {
		end := i + utf8.RuneLen(r)
		ends := strings.ContainsRune("。！？", r) || strings.ContainsRune(".!?", r) && strings.HasPrefix(text[end:], " ")
		if ends && i >= shortestHeadline {
			return text[:end]
		}
	}
	return text
}

func withoutStop(text string) string { return strings.TrimRight(text, ".:。") }

func shortenAtWord(text string) string {
	short := ring.Shorten(text, longestHeadline)
	if space := strings.LastIndexByte(short, ' '); short != text && space > len(short)/2 {
		return strings.TrimRight(short[:space], ",;:") + "…"
	}
	return short
}
