package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// This file reads files the way people save them: with a byte-order
// mark, as UTF-16, with comments or trailing commas.

// ErrEncoding marks text in a legacy code page, which could only be guessed at.
var ErrEncoding = errors.New("not UTF-8 text; save the file as UTF-8")

// DecodeText returns data as UTF-8 with no byte-order mark. Line endings stay.
func DecodeText(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || utf8.Valid(text) {
		return text, err
	}
	line := slices.IndexFunc(bytes.Split(text, []byte("\n")), func(line []byte) bool { return !utf8.Valid(line) })
	return nil, fmt.Errorf("line %d: %w", line+1, ErrEncoding)
}

// StandardJSON returns data as standard JSON. An error names the line and column.
func StandardJSON(data []byte) ([]byte, error) {
	text, err := DecodeText(data)
	if err != nil || json.Valid(text) {
		return text, err
	}
	root, err := ParseJSON(text)
	if err != nil {
		return nil, err
	}
	root.Standardize()
	return root.Pack(), nil
}

// ParseJSON reads decoded JSON into a tree that keeps its comments and spacing.
func ParseJSON(text []byte) (hujson.Value, error) {
	// hujson recurses without limit, so let encoding/json refuse absurd nesting.
	if err := json.Unmarshal(text, &struct{}{}); err != nil && strings.Contains(err.Error(), "max depth") {
		return hujson.Value{}, errors.New("nested too deeply")
	}
	// Only a line feed ends a comment for hujson: with none, one would swallow the file.
	if !bytes.ContainsRune(text, '\n') && !json.Valid(text) {
		text = bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
	}
	// The added line break ends a comment on the last line.
	root, err := hujson.Parse(slices.Concat(text, []byte("\n")))
	if err != nil {
		// A bad literal is not quoted: it can be huge, or a secret.
		reason, _, literal := strings.Cut(strings.TrimPrefix(err.Error(), "hujson: "), "invalid literal: ")
		if literal {
			reason += "invalid value (check its quotes, backslashes and line breaks)"
		}
		return hujson.Value{}, errors.New(reason)
	}
	root.AfterExtra = root.AfterExtra[:len(root.AfterExtra)-1]
	return root, nil
}
