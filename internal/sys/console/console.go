// Package console gets text through Windows' shells, whose pipes carry a legacy
// code page and not UTF-8.
package console

import (
	"errors"
	"fmt"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

// Decode returns piped text as UTF-8. On Windows, what is neither UTF-8 nor
// marked as UTF-16 is read in the console's code page, in which cmd writes.
func Decode(data []byte) ([]byte, error) {
	text, err := config.DecodeText(data)
	if errors.Is(err, config.ErrEncoding) {
		if text, ok := fromCodePage(data); ok {
			return text, nil
		}
	}
	return text, err
}

// ASCII rewrites encoded JSON with \u escapes, so that it means the same in every code page.
func ASCII(json []byte) []byte {
	escaped := make([]byte, 0, len(json))
	for _, r := range string(json) {
		if r < utf8.RuneSelf {
			escaped = append(escaped, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, unit)
		}
	}
	return escaped
}
