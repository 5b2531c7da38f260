package setup

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// layout is a file's own spacing, which additions follow. hujson's Patch would
// squeeze them onto a neighbour's line, and drops the comments around what it
// removes.
type layout struct {
	newline, indent string
	oneLine         bool
}

func (l *layout) learn(root *hujson.Object) {
	if len(root.Members) == 0 {
		return
	}
	before := root.Members[0].Name.BeforeExtra
	lineStart := bytes.LastIndexByte(before, '\n') + 1
	l.oneLine = lineStart == 0
	if indent := before[lineStart:]; !l.oneLine && indent.IsStandard() {
		l.indent = string(indent)
	}
}

func (l layout) line(depth int) string { return l.newline + strings.Repeat(l.indent, depth) }

func (l layout) render(value any, depth int) (hujson.ValueTrimmed, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if !l.oneLine {
		encoder.SetIndent(strings.Repeat(l.indent, depth), l.indent)
	}
	if err := encoder.Encode(value); err != nil {
		return nil, err
	}
	parsed, err := hujson.Parse([]byte(strings.ReplaceAll(text.String(), "\n", l.newline)))
	return parsed.Value, err
}

// items lets objects and arrays be treated alike.
type items struct {
	list    []item
	closing *hujson.Extra // what stands before the closing bracket
}

// item starts at its name in an object, and at its value in an array.
type item struct{ start, value *hujson.Value }

func itemsOf(container *hujson.Value) (all items) {
	switch c := container.Value.(type) {
	case *hujson.Object:
		all.closing = &c.AfterExtra
		for i := range c.Members {
			all.list = append(all.list, item{&c.Members[i].Name, &c.Members[i].Value})
		}
	case *hujson.Array:
		all.closing = &c.AfterExtra
		for i := range c.Elements {
			all.list = append(all.list, item{&c.Elements[i], &c.Elements[i]})
		}
	}
	return all
}

// trailingComma relies on hujson marking one by a non-nil AfterExtra.
func (all items) trailingComma() bool {
	return len(all.list) > 0 && all.list[len(all.list)-1].value.AfterExtra != nil
}

// appendNull adds a last item to a container at depth, and returns its index.
func (l layout) appendNull(container *hujson.Value, key string, depth int) int {
	all := itemsOf(container)
	// Comments before the bracket stay with the item they follow.
	before := slices.Clone(trimEnd(*all.closing))
	*all.closing = (*all.closing)[len(before):]
	if len(all.list) == 0 && !l.oneLine && !hasBreak(*all.closing) {
		*all.closing = hujson.Extra(l.line(depth))
	}
	switch {
	case hasBreak(*all.closing):
		before = append(before, l.line(depth+1)...)
	case !l.oneLine:
		before = append(before, ' ')
	}
	null := hujson.Value{Value: hujson.Literal("null")}
	if all.trailingComma() {
		null.AfterExtra = hujson.Extra{}
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		if !l.oneLine {
			null.BeforeExtra = hujson.Extra(" ")
		}
		c.Members = append(c.Members, hujson.ObjectMember{Name: hujson.Value{BeforeExtra: before, Value: hujson.String(key)}, Value: null})
	case *hujson.Array:
		null.BeforeExtra = before
		c.Elements = append(c.Elements, null)
	}
	return len(all.list)
}

// removeItem takes out an item and leaves the comments around it.
func removeItem(container *hujson.Value, i int) {
	all := itemsOf(container)
	before := all.list[i].start.BeforeExtra
	last := i == len(all.list)-1
	after := all.closing
	if !last {
		after = &all.list[i+1].start.BeforeExtra
	}
	comments := trimEnd(before)
	switch {
	case len(all.list) == 1 && len(comments) == 0 && after.IsStandard():
		*after = nil
	case len(comments) > 0 && hasBreak(before[len(comments):]) && !startsWithBreak(*after):
		*after = slices.Concat(before, *after) // this line break may be what ends a comment
	default:
		*after = slices.Concat(comments, *after)
	}
	if last && i > 0 {
		previous := all.list[i-1].value
		if all.trailingComma() {
			previous.AfterExtra = append(hujson.Extra{}, previous.AfterExtra...)
		} else {
			*after = slices.Concat(previous.AfterExtra, *after)
			previous.AfterExtra = nil
		}
	}
	switch c := container.Value.(type) {
	case *hujson.Object:
		c.Members = slices.Delete(c.Members, i, i+1)
	case *hujson.Array:
		c.Elements = slices.Delete(c.Elements, i, i+1)
	}
}

func trimEnd(extra hujson.Extra) hujson.Extra { return bytes.TrimRight(extra, " \t\r\n") }

func hasBreak(extra hujson.Extra) bool { return bytes.ContainsRune(extra, '\n') }

func startsWithBreak(extra hujson.Extra) bool {
	return bytes.HasPrefix(bytes.TrimLeft(extra, " \t\r"), []byte("\n"))
}
