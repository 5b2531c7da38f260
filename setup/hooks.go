package setup

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

func (c client) registerHooks(command string) edit {
	return func(rev *revision) (err error) {
		before := len(rev.changes)
		if c.Hooks.Own != nil {
			err = c.writeOwnHooks(rev, command)
		} else {
			err = c.addHandlers(rev, command)
		}
		if len(rev.changes) > before && c.Hooks.Next != "" {
			rev.remark("%s", c.Hooks.Next)
		}
		return err
	}
}

func (c client) writeOwnHooks(rev *revision, command string) error {
	want := c.Hooks.Own(command)
	switch {
	case bytes.Equal(rev.text, want):
	case len(rev.text) == 0:
		rev.changed("add Ring's hooks: prompts and the end of a long turn ring too")
	case ownCommand(rev.text) == "":
		return errors.New("setup did not write it; rename it")
	default:
		rev.changed("renew Ring's hooks, which start %s", displayPath(command))
	}
	rev.text = want
	return nil
}

// ownCommand finds the program that a file of Ring's own starts: the value of its first exec.
func ownCommand(text []byte) (command string) {
	_, rest, _ := strings.Cut(strings.Replace(string(text), `"exec":`, "exec:", 1), "exec:")
	_ = json.NewDecoder(strings.NewReader(rest)).Decode(&command)
	return command
}

func (c client) unregisterHooks(rev *revision) error {
	rev.uninstalled = true
	if c.Hooks.Own == nil {
		return removeHandlers(rev)
	}
	if ownCommand(rev.text) != "" {
		rev.text = nil
		rev.added.recordFile() // the file goes even if the receipt was lost
		rev.changed("remove Ring's hooks")
	}
	return nil
}

// hookCommands lists the programs that Ring's hooks in this client start.
func (c client) hookCommands() (commands []string) {
	if c.Hooks.File == "" {
		return nil
	}
	_, _ = plan(c.Hooks.File, func(rev *revision) error {
		if c.Hooks.Own != nil {
			commands = []string{ownCommand(rev.text)}
			return nil
		}
		doc, err := parseJSON(rev.text, rev.added)
		if err != nil {
			return err
		}
		for _, h := range ringHandlers(doc) {
			commands = append(commands, h.command)
		}
		return nil
	})
	slices.Sort(commands)
	return slices.DeleteFunc(slices.Compact(commands), func(command string) bool { return command == "" })
}
