package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const serverName = "ring"

// document is a config being edited, in JSON or TOML.
type document interface {
	get(path ...string) any // nil if absent
	set(value any, path ...string) error
	remove(path ...string)
	removeEmpty() // the objects and lists that setup made
	bytes() []byte
}

// entry is an object whose keys keep their order.
type entry []field

type field struct {
	name           string
	value          any
	optional       bool   // a value that the user has set stays
	onlyInNewEntry bool   // is not added to an entry that exists, whose other values may differ
	grants         bool   // gives a permission, which --minimal leaves out
	keepsWaiting   bool   // without it, the client gives up on a ring before a person who is away can answer
	effect         string // told to the user
}

func (f field) satisfiedBy(value any) bool {
	return f.onlyInNewEntry || f.optional && value != nil || asJSON(value) == asJSON(f.value)
}

func (e entry) MarshalJSON() ([]byte, error) {
	members := make([]string, len(e))
	for i, f := range e {
		value, err := json.Marshal(f.value)
		if err != nil {
			return nil, err
		}
		members[i] = fmt.Sprintf("%q:%s", f.name, value)
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func (c client) entry(command string, minimal bool) entry {
	var required, optional entry
	for _, f := range c.fields {
		if !f.optional {
			required = append(required, f)
		} else if !f.grants || !minimal {
			optional = append(optional, f)
		}
	}
	start := entry{{name: "command", value: command}, {name: "args", value: []any{}}}
	if c.argsInCommand {
		start = entry{{name: "command", value: []any{command}}}
	}
	return slices.Concat(required, start, optional)
}

// splitCommand reads an entry's command, which is a path or a list that starts with one.
func splitCommand(value any) (command string, args []any) {
	if list, _ := value.([]any); len(list) > 0 {
		value = list[0]
		args = list[1:]
	}
	command, _ = value.(string)
	return command, args
}

func (c client) parse(rev *revision) (document, error) {
	if filepath.Ext(c.config) == ".toml" {
		return parseTOML(rev.text)
	}
	return parseJSON(rev.text, rev.added)
}

// open parses a config in order to add to it.
func (c client) open(rev *revision) (document, error) {
	if c.name != claudeCode {
		return c.parse(rev)
	}
	doc, err := parseForClaude(rev)
	if malformed, ok := errors.AsType[malformedError](err); ok {
		rev.broken = true
		rev.text = nil
		rev.changed("start a fresh file, because this one is malformed at %v", malformed)
		rev.remark("Your login and projects are in the old file: correct it, move it back and run setup again to keep them.")
		return c.parse(rev)
	}
	return doc, err
}

// register adds Ring's entry, or corrects the one that is there.
func (c client) register(command string, minimal bool) edit {
	want := c.entry(command, minimal)
	return func(rev *revision) error {
		doc, err := c.open(rev)
		if err != nil {
			return err
		}
		have, _ := doc.get(c.servers, serverName).(map[string]any)
		if err := c.checkExisting(rev, have); err != nil {
			return err
		}
		if len(have) == 0 {
			err = c.addEntry(rev, doc, want)
		} else {
			err = c.correctEntry(rev, doc, want, have)
		}
		if err != nil {
			return err
		}
		if err := c.addSettings(rev, doc, minimal); err != nil {
			return err
		}
		rev.text = doc.bytes()
		return nil
	}
}

func (c client) addEntry(rev *revision, doc document, want entry) error {
	for _, f := range want {
		c.announce(rev, f, true)
	}
	return doc.set(want, c.servers, serverName)
}

func (c client) correctEntry(rev *revision, doc document, want entry, have map[string]any) error {
	for _, f := range want {
		if f.satisfiedBy(have[f.name]) {
			continue
		}
		if err := doc.set(f.value, c.servers, serverName, f.name); err != nil {
			return err
		}
		c.announce(rev, f, false)
	}
	return nil
}

// checkExisting refuses an entry that is a remote server's, and warns of one that was another program's or is off.
func (c client) checkExisting(rev *revision, have map[string]any) error {
	command, _ := splitCommand(have["command"])
	local := command != ""
	if !local && (have["url"] != nil || have["httpUrl"] != nil) {
		return fmt.Errorf("%s.%s has a URL, so it is another server's entry; rename it", c.servers, serverName)
	}
	if local && !isRing(command) {
		rev.remark("It started %s before. If that is another server, copy its entry from the old file under a new name.", ring.Shorten(command, 200))
	}
	if isSwitchedOff(have) {
		rev.remark("The entry is switched off. Switch it on there to use Ring.")
	}
	return nil
}

func isSwitchedOff(entry map[string]any) bool {
	return entry["enabled"] == false || entry["disabled"] == true
}

func (c client) announce(rev *revision, f field, isNewEntry bool) {
	command, _ := splitCommand(f.value)
	switch {
	case f.name == "command" && isNewEntry:
		rev.changed("add %s.%s, which starts %s", c.servers, serverName, displayPath(command))
	case f.name == "command":
		rev.changed("point %s.%s at %s", c.servers, serverName, displayPath(command))
	case f.effect != "":
		rev.changed("set its %s to %s: %s", f.name, asJSON(f.value), f.effect)
	case !isNewEntry:
		rev.changed("set its %s to %s", f.name, asJSON(f.value))
	}
}

// unregister removes the entry, unless it starts some other program.
func (c client) unregister(rev *revision) error {
	doc, err := c.parse(rev)
	if err != nil {
		return err
	}
	rev.uninstalled = true
	command, _ := splitCommand(doc.get(c.servers, serverName, "command"))
	switch {
	case isRing(command):
		doc.remove(c.servers, serverName)
		if doc.get(c.servers, serverName) != nil {
			return fmt.Errorf("%s is written inline; remove %s from it by hand", c.servers, serverName)
		}
		rev.changed("remove %s.%s", c.servers, serverName)
	case doc.get(c.servers, serverName) != nil:
		rev.remark("%s.%s stays: setup did not write it.", c.servers, serverName)
	}
	c.removeSettings(rev, doc)
	doc.removeEmpty()
	rev.text = doc.bytes()
	return nil
}

func asJSON(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}
