package setup

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"github.com/ring-mcp/ring-mcp/internal/agent"
)

// tomlDocument edits TOML a statement at a time, so comments and order stay.
type tomlDocument struct{ text string }

// statement is a table's header, or a key with its value.
type statement struct {
	path       []string // from the document's root
	header     bool
	start, end int // of a header's whole line; from key to value otherwise
}

func parseTOML(text []byte) (*tomlDocument, error) {
	err := toml.Unmarshal(text, new(map[string]any))
	if located, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := located.Position()
		err = fmt.Errorf("line %d, column %d: %s", line, column, strings.TrimPrefix(err.Error(), "toml: "))
	}
	if err != nil {
		return nil, malformedError{err}
	}
	return &tomlDocument{string(text)}, nil
}

func (d *tomlDocument) bytes() []byte { return []byte(d.text) }

// removeEmpty has nothing to do: a table's header makes its parents only by implication.
func (*tomlDocument) removeEmpty() {}

func (d *tomlDocument) get(path ...string) (value any) {
	_ = toml.Unmarshal(d.bytes(), &value)
	for _, key := range path {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	return value
}

// set takes an entry, which becomes a table, or one value of an existing table.
func (d *tomlDocument) set(value any, path ...string) error {
	if fields, ok := value.(agent.Entry); ok {
		return d.setTable(fields, path)
	}
	table, key := path[:len(path)-1], path[len(path)-1]
	line, err := assignment(key, value)
	if err != nil {
		return err
	}
	statements := d.statements()
	header := slices.IndexFunc(statements, func(s statement) bool { return s.header && slices.Equal(s.path, table) })
	if header < 0 {
		// The table is written inline or with dotted keys: give it a header.
		values, _ := d.get(table...).(map[string]any)
		values[key] = value
		var fields agent.Entry
		for _, name := range slices.Sorted(maps.Keys(values)) {
			fields = append(fields, agent.Field{Name: name, Value: values[name]})
		}
		return d.setTable(fields, table)
	}
	last := statements[header]
	for _, s := range statements[header+1:] {
		if s.header {
			break
		}
		if slices.Equal(s.path, path) {
			return d.replace(s.start, s.end, line)
		}
		last = s
	}
	at := d.lineEnd(last.end)
	return d.replace(at, at, lineBreak(d.bytes())+line)
}

func (d *tomlDocument) setTable(fields agent.Entry, path []string) error {
	lines := []string{"[" + strings.Join(path, ".") + "]"}
	for _, f := range fields {
		line, err := assignment(f.Name, f.Value)
		if err != nil {
			return err
		}
		lines = append(lines, line)
	}
	if _, list := d.get(path[0]).([]any); list {
		return fmt.Errorf("%q should be a table; correct or remove it", path[0])
	}
	d.remove(path...)
	return d.replace(0, len(d.text), appendBlock(d.text, strings.Join(lines, "\n")+"\n"))
}

// replace refuses an edit that TOML forbids, such as adding to an inline table.
func (d *tomlDocument) replace(start, end int, with string) error {
	text := d.text[:start] + with + d.text[end:]
	if err := toml.Unmarshal([]byte(text), new(map[string]any)); err != nil {
		return fmt.Errorf("no table can be added to it (%w); give each server a table of its own, as in [mcp_servers.NAME]", err)
	}
	d.text = text
	return nil
}

func (d *tomlDocument) remove(path ...string) {
	for _, s := range slices.Backward(d.statements()) {
		if len(s.path) >= len(path) && slices.Equal(s.path[:len(path)], path) {
			before := d.text[:d.lineStart(s.start)]
			after := trimBreak(d.text[d.lineEnd(s.end):])
			if s.header {
				before = trimBlankLine(before)
			}
			d.text = before + after
		}
	}
}

func (d *tomlDocument) statements() (all []statement) {
	var parser unstable.Parser
	var table []string
	for parser.Reset(d.bytes()); parser.NextExpression(); {
		node := parser.Expression()
		s := statement{header: node.Kind != unstable.KeyValue, start: int(node.Raw.Offset), end: int(node.Raw.Offset + node.Raw.Length)}
		if !s.header {
			s.path = slices.Clone(table)
		}
		for key := node.Key(); key.Next(); {
			s.path = append(s.path, string(key.Node().Data))
		}
		if s.header {
			inside := int(node.Child().Raw.Offset)
			table = s.path
			s.start = d.lineStart(inside)
			s.end = d.lineEnd(inside)
		}
		all = append(all, s)
	}
	return all
}

func (d *tomlDocument) lineStart(at int) int { return strings.LastIndexByte(d.text[:at], '\n') + 1 }

func (d *tomlDocument) lineEnd(at int) int {
	if length := strings.IndexAny(d.text[at:], "\r\n"); length >= 0 {
		return at + length
	}
	return len(d.text)
}

func assignment(key string, value any) (string, error) {
	var line strings.Builder
	err := toml.NewEncoder(&line).SetTablesInline(true).Encode(map[string]any{key: value})
	return strings.TrimSpace(line.String()), err
}
