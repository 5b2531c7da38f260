package setup

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ask/hook"
)

// hooks says where and how a client is told to run `ring-mcp hook`. Either the
// file is shared with the user and has a handler for each event, or it is Ring's own.
type hooks struct {
	file  string
	since string // the oldest version of the client in which the hooks are known to work
	next  string // what the user must do once they have changed

	handler   func(command, event string) entry
	matchers  map[string]string // by event, if it is wanted only for some tools
	offSwitch setting           // with this value, the shared file runs no hooks

	own func(command string) []byte
}

// statusMessage is shown by a terminal that is held until a reply comes.
const statusMessage = "Ring may be waiting for your reply; Esc goes on here"

// claudeHooks start without a shell, so their path needs no quoting on any system.
func claudeHooks() hooks {
	handler := func(command, event string) entry {
		return withStatusMessage(event, entry{
			{name: "type", value: "command"},
			{name: "command", value: command},
			{name: "args", value: []string{"hook"}},
			timeout(event, daySeconds, 3),
		})
	}
	return hooks{
		file: claudeSettings(), since: "2.1.163", handler: handler,
		offSwitch: setting{path: []string{"disableAllHooks"}, value: "true"},
	}
}

func codexHooks(dir string) hooks {
	handler := func(command, event string) entry {
		return withStatusMessage(event, entry{
			{name: "type", value: "command"},
			{name: "command", value: shellWord(command) + " hook codex"},
			timeout(event, daySeconds, 3),
		})
	}
	return hooks{
		file: filepath.Join(dir, "hooks.json"), since: "0.145.0", handler: handler,
		matchers: map[string]string{"PreToolUse": "^" + hook.CodexQuestionTool + "$"},
		next:     "Codex runs these hooks only once you trust them. It asks at its next start, and /hooks shows them.",
	}
}

func geminiHooks(dir string) hooks {
	handler := func(command, event string) entry {
		return entry{
			{name: "name", value: serverName, optional: true},
			{name: "type", value: "command"},
			{name: "command", value: shellWord(command) + " hook gemini"},
			timeout(event, daySeconds*1000, 3000),
		}
	}
	return hooks{
		file: filepath.Join(dir, "settings.json"), since: "0.34.0", handler: handler,
		offSwitch: setting{path: []string{"hooksConfig", "enabled"}, value: "false"},
	}
}

func copilotHooks(dir string) hooks {
	own := func(command string) []byte {
		events := map[string][]entry{}
		for _, event := range hook.Events("copilot") {
			events[event] = []entry{{
				{name: "type", value: "command"},
				{name: "exec", value: command},
				{name: "args", value: []string{"hook", "copilot"}},
				{name: "timeoutSec", value: daySeconds},
			}}
		}
		text, _ := json.MarshalIndent(entry{{name: "version", value: 1}, {name: "hooks", value: events}}, "", "  ") // text always encodes
		return append(text, '\n')
	}
	return hooks{file: filepath.Join(dir, "hooks", programName+".json"), since: "1.0.73", own: own}
}

//go:embed opencode.mjs
var openCodePlugin string

func openCodeHooks(dir string) hooks {
	own := func(command string) []byte {
		return []byte(strings.Replace(openCodePlugin, `exec: "ring-mcp"`, "exec: "+asJSON(command), 1))
	}
	return hooks{file: filepath.Join(dir, "plugins", programName+".js"), since: "1.1.11", own: own}
}

// timeout is short where a client holds its exit for the hook, or refuses a long one.
func timeout(event string, long, short int) field {
	if event == "SessionEnd" || event == "Interrupt" {
		return field{name: "timeout", value: short}
	}
	return field{name: "timeout", value: long, optional: true}
}

func withStatusMessage(event string, handler entry) entry {
	if event == "Stop" {
		return append(handler, field{name: "statusMessage", value: statusMessage, optional: true})
	}
	return handler
}

func (c client) registerHooks(command string) edit {
	return func(rev *revision) (err error) {
		before := len(rev.changes)
		if c.hooks.own != nil {
			err = c.writeOwnHooks(rev, command)
		} else {
			err = c.addHandlers(rev, command)
		}
		if len(rev.changes) > before && c.hooks.next != "" {
			rev.remark("%s", c.hooks.next)
		}
		return err
	}
}

func (c client) writeOwnHooks(rev *revision, command string) error {
	want := c.hooks.own(command)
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
	if c.hooks.own == nil {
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
	if c.hooks.file == "" {
		return nil
	}
	_, _ = plan(c.hooks.file, func(rev *revision) error {
		if c.hooks.own != nil {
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
