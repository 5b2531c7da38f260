package setup

import (
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const serverName = agent.ServerName

// document is a config being edited, in JSON or TOML.
type document interface {
	get(path ...string) any // nil if absent
	set(value any, path ...string) error
	remove(path ...string)
	removeEmpty() // the objects and lists that setup made
	bytes() []byte
}

func satisfies(value any, f agent.Field) bool {
	return f.OnlyInNewEntry || f.Optional && value != nil || asJSON(value) == asJSON(f.Value)
}

func (c client) entry(command string, minimal bool) agent.Entry {
	var required, optional agent.Entry
	for _, f := range c.Fields {
		if !f.Optional {
			required = append(required, f)
		} else if !f.Grants || !minimal {
			optional = append(optional, f)
		}
	}
	start := agent.Entry{{Name: "command", Value: command}, {Name: "args", Value: []any{}}}
	if c.ArgsInCommand {
		start = agent.Entry{{Name: "command", Value: []any{command}}}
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
	if filepath.Ext(c.File) == ".toml" {
		return parseTOML(rev.text)
	}
	return parseJSON(rev.text, rev.added)
}

// open parses a config in order to add to it.
func (c client) open(rev *revision) (document, error) {
	if !c.IsStrict {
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
		have, _ := doc.get(c.Servers, serverName).(map[string]any)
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

func (c client) addEntry(rev *revision, doc document, want agent.Entry) error {
	for _, f := range want {
		c.announce(rev, f, true)
	}
	return doc.set(want, c.Servers, serverName)
}

func (c client) correctEntry(rev *revision, doc document, want agent.Entry, have map[string]any) error {
	for _, f := range want {
		if satisfies(have[f.Name], f) {
			continue
		}
		if err := doc.set(f.Value, c.Servers, serverName, f.Name); err != nil {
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
		return fmt.Errorf("%s.%s has a URL, so it is another server's entry; rename it", c.Servers, serverName)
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

func (c client) announce(rev *revision, f agent.Field, isNewEntry bool) {
	command, _ := splitCommand(f.Value)
	switch {
	case f.Name == "command" && isNewEntry:
		rev.changed("add %s.%s, which starts %s", c.Servers, serverName, displayPath(command))
	case f.Name == "command":
		rev.changed("point %s.%s at %s", c.Servers, serverName, displayPath(command))
	case f.Effect != "":
		rev.changed("set its %s to %s: %s", f.Name, asJSON(f.Value), f.Effect)
	case !isNewEntry:
		rev.changed("set its %s to %s", f.Name, asJSON(f.Value))
	}
}

// unregister removes the entry, unless it starts some other program.
func (c client) unregister(rev *revision) error {
	doc, err := c.parse(rev)
	if err != nil {
		return err
	}
	rev.uninstalled = true
	command, _ := splitCommand(doc.get(c.Servers, serverName, "command"))
	switch {
	case isRing(command):
		doc.remove(c.Servers, serverName)
		if doc.get(c.Servers, serverName) != nil {
			return fmt.Errorf("%s is written inline; remove %s from it by hand", c.Servers, serverName)
		}
		rev.changed("remove %s.%s", c.Servers, serverName)
	case doc.get(c.Servers, serverName) != nil:
		rev.remark("%s.%s stays: setup did not write it.", c.Servers, serverName)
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
