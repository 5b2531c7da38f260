package setup

import (
	"bytes"
	"strings"
)

// lineBreak is the line ending that text uses.
func lineBreak(text []byte) string {
	if i := bytes.IndexByte(text, '\n'); i > 0 && text[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// endLine ends an unfinished last line.
func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + lineBreak([]byte(text))
}

// appendBlock adds lines after a blank one, with the line endings of text.
func appendBlock(text, block string) string {
	if text != "" {
		block = "\n" + block
	}
	return endLine(text) + withLineBreaksOf(text, block)
}

func withLineBreaksOf(text, block string) string {
	return strings.ReplaceAll(block, "\n", lineBreak([]byte(text)))
}

// trimBlankLine takes back the blank line that appendBlock left.
func trimBlankLine(text string) string {
	if newline := lineBreak([]byte(text)); strings.HasSuffix(text, newline+newline) {
		return strings.TrimSuffix(text, newline)
	}
	return text
}

// trimBreak drops a leading line break.
func trimBreak(text string) string { return strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n") }
