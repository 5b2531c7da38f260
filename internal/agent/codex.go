package agent

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// codexQuestionTool is the only tool for which Codex is to send PreToolUse.
const codexQuestionTool = "request_user_input"

func codex() Client {
	return Client{
		Name: "codex", Title: "Codex", Config: codexConfig,
		mcpNames: []string{"codex-mcp-client"}, sessionKey: "threadId", isInSandbox: isInCodexSandbox,
		shellVariables: []string{"CODEX_SANDBOX", "CODEX_SANDBOX_NETWORK_DISABLED", "CODEX_THREAD_ID", "CODEX_SESSION_ID"},
		Hooks: Hooks{
			Events: map[string]Kind{
				"UserPromptSubmit":  TurnStarted,
				"PermissionRequest": Blocked,
				"PreToolUse":        Blocked,
				"PostToolUse":       ToolEnded,
				"Interrupt":         Stopped,
				"Stop":              TurnEnded,
				"SessionEnd":        SessionEnded,
			},
			Audience: codexAudience, PromptTakesContext: true, PromptsAfterHook: true, ReportsQueueLate: true,
			adapt: adaptCodex, describe: describeCodex, terminal: codexTerminal, turnStart: codexTurnStart,
			course: codexCourse(), canSend: hasCodexQueue, send: sendToCodex,
		},
	}
}

func codexAudience(program process.ID) Audience {
	const takeValue = `-c --config --enable --disable --remote --remote-auth-token-env --env -i --image -m --model
		--local-provider -p --profile -s --sandbox -C --cd --add-dir -a --ask-for-approval`
	switch command := subcommand(program.Args(), takeValue); {
	case command == "exec" || command == "e" || command == "review":
		return Script
	case command == "app-server" && !program.IsCodexServer(): // an editor's, or a program's
		return PersonOrScript
	}
	return Person
}

func codexDir() string { return envDir("CODEX_HOME", Home(".codex")) }

func codexConfig() Config {
	dir := codexDir()
	return Config{
		Program: "codex", File: filepath.Join(dir, "config.toml"), Servers: "mcp_servers",
		Fields: Entry{waitsADay("tool_timeout_sec", daySeconds), {
			// A call from one of Codex's scripts is left behind after half a minute.
			Name: "omit_tools_from", Value: []string{"code_mode", "deferred"}, Optional: true, KeepsWaiting: true,
			Effect: "the model calls Ring directly and waits for the answer",
		}},
		Instructions: filepath.Join(dir, "AGENTS.md"), PreferredInstructions: filepath.Join(dir, "AGENTS.override.md"),
		Hooks: HookConfig{
			File: filepath.Join(dir, "hooks.json"), Since: "0.145.0",
			Matchers: map[string]string{"PreToolUse": "^" + codexQuestionTool + "$"},
			Next:     "Codex runs these hooks only once you trust them. It asks at its next start, and /hooks shows them.",
			Handler: func(_, line, event string) Entry {
				return withStatusMessage(event, Entry{ofType("command"), {Name: "command", Value: line}, hookTimeout(event, 1)})
			},
		},
	}
}

// isInCodexSandbox asks for the first process on Linux, where no variable tells its sandboxed commands from its others.
func isInCodexSandbox() bool {
	if isSet("CODEX_SANDBOX") || !isSet("CODEX_THREAD_ID") {
		return isSet("CODEX_SANDBOX")
	}
	name, _ := os.ReadFile("/proc/1/comm") // other systems have none
	return strings.HasPrefix(string(name), "codex") || string(name) == "bwrap\n"
}

func adaptCodex(e *Event) {
	if e.name == "PreToolUse" {
		adaptCodexQuestion(e)
		return
	}
	e.NeedsPermission = true
	e.IsReviewed = e.Kind == Blocked && isCodexReviewing(*e)
	e.Call = callOf(e.Tool, e.input)
	if command, ok := e.input["command"]; ok { // a prompt adds a description
		e.Call = callOf(e.Tool, command)
	}
}

// adaptCodexQuestion names no call, so that the end of any tool takes the notice
// away: Codex may refuse the question, and then reports no end of it.
func adaptCodexQuestion(e *Event) {
	if e.Tool != codexQuestionTool {
		e.Kind = Ignored
	}
	e.Message = joinLines(e.fields["tool_input"].Get("questions.#.question"))
	e.input, e.Tool = nil, ""
}

func describeCodex(d *describer, e Event) {
	switch {
	case e.Tool == "Bash" && d.has("command"):
		d.command()
	case e.Tool == "apply_patch" && d.has("command"):
		d.patch(strings.TrimSuffix(d.take("command"), "\n"))
		d.Purpose = d.take("description")
	default:
		d.anyTool(e.Tool)
	}
}
