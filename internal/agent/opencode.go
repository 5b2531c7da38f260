package agent

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// openCode reads the events that Ring's plugin passes on. The plugin ends a
// prompt's hook when the terminal has answered.
func openCode() Client {
	return Client{
		Name: "opencode", Title: "OpenCode", Config: openCodeConfig, CancelsAfterReading: true,
		mcpNames: []string{"opencode"}, shellVariables: []string{"OPENCODE"},
		Hooks: Hooks{
			Events: map[string]Kind{
				"chat.message":       TurnStarted,
				"permission.asked":   Prompted,
				"question.asked":     Blocked,
				"tool.execute.after": ToolEnded,
				"session.idle":       TurnEnded,
				"reply.failed":       Unsent,
				"session.deleted":    SessionEnded,
			},
			Audience: openCodeAudience, TakesNoteAtOnce: true, HoldsNothing: true,
			DenyAlso: "Deny also rejects any other prompt that waits in this session.",
			adapt:    adaptOpenCode, describe: describeOpenCode,
		},
	}
}

func openCodeAudience(program process.ID) Audience {
	const takeValue = "--log-level --port --hostname --mdns-domain --cors -m --model -s --session --prompt --agent --replay-limit"
	if subcommand(program.Args(), takeValue) == "run" {
		return Script
	}
	return Person // its plugin holds no turn
}

//go:embed opencode.mjs
var openCodePlugin string

func openCodeConfig() Config {
	dir := filepath.Join(envDir("XDG_CONFIG_HOME", Home(".config")), "opencode")
	instructions := filepath.Join(dir, "AGENTS.md")
	if claudes := Home(".claude", "CLAUDE.md"); !exists(instructions) && exists(claudes) {
		instructions = claudes // which a new AGENTS.md would hide
	}
	own := func(program string) []byte {
		quoted, _ := json.Marshal(program) // text always encodes
		return []byte(strings.Replace(openCodePlugin, `exec: "ring-mcp"`, "exec: "+string(quoted), 1))
	}
	return Config{
		Program: "opencode", File: filepath.Join(dir, "opencode.json"), PreferredFile: filepath.Join(dir, "opencode.jsonc"),
		Servers: "mcp", ArgsInCommand: true, Env: "environment", Instructions: instructions,
		Fields: Entry{ofType("local"), waitsADay("timeout", daySeconds*1000)},
		Hooks:  HookConfig{File: filepath.Join(dir, "plugins", "ring-mcp.js"), Since: "1.1.11", Own: own},
	}
}

func adaptOpenCode(e *Event) {
	details := e.fields["details"]
	e.Call = details.Get("id").Str
	switch e.Kind {
	case TurnStarted:
		e.Prompt = openCodeText(details)
		if len(details.Get("parts.#(synthetic==true)#").Array()) == len(details.Get("parts").Array()) {
			e.Kind = TurnWoken
		}
	case Prompted:
		e.Tool = cmp.Or(e.Tool, details.Get("permission").Str)
	case Blocked:
		e.Message = joinLines(details.Get("questions.#.question"))
		e.input, e.Tool = nil, ""
	case TurnEnded:
		adaptOpenCodeEnd(e, details)
	}
}

func adaptOpenCodeEnd(e *Event, last gjson.Result) {
	e.lastMessage = openCodeText(last)
	failure := last.Get("info.error")
	switch {
	case failure.Get("name").Str == "MessageAbortedError" || last.Get("info.role").Str != "assistant":
		e.Kind = Stopped
	case failure.Exists():
		e.lastMessage = failure.Get("data.message").Str
		e.Kind = TurnFailed
	case last.Get("info.finish").Str == "tool-calls": // the user rejected one
		e.Kind = Stopped
	}
}

func openCodeText(message gjson.Result) string {
	return joinLines(message.Get(`parts.#(type=="text")#.text`))
}
