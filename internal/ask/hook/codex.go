package hook

import (
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// CodexQuestionTool is the only tool for which Codex is to send PreToolUse.
const CodexQuestionTool = "request_user_input"

func codex() client {
	return client{
		title: "Codex",
		events: map[string]kind{
			"UserPromptSubmit":  turnStarted,
			"PermissionRequest": blocked,
			"PreToolUse":        blocked,
			"PostToolUse":       toolEnded,
			"Interrupt":         agentStopped,
			"Stop":              turnEnded,
			"SessionEnd":        sessionEnded,
		},
		describe:           describeCodex,
		adapt:              adaptCodex,
		promptTakesContext: true,
		isUnattended:       func(program process.ID) bool { return hasArg(program, "exec", "e", "review") },
		promptsAfterHook:   true,
	}
}

func adaptCodex(e *event, fields eventFields) {
	if e.Name == "PreToolUse" {
		adaptCodexQuestion(e, fields)
		return
	}
	e.needsPermission = true
	e.call = callOf(e.Tool, e.Input)
	if command, ok := e.Input["command"]; ok { // a prompt adds a description
		e.call = callOf(e.Tool, command)
	}
}

// adaptCodexQuestion names no call, so that the end of any tool takes the notice
// away: Codex may refuse the question, and then reports no end of it.
func adaptCodexQuestion(e *event, fields eventFields) {
	if e.Tool != CodexQuestionTool {
		e.kind = ignored
	}
	e.Message = joinLines(fields["tool_input"].Get("questions.#.question"))
	e.Input, e.Tool = nil, ""
}

func describeCodex(e event) call {
	d := e.describer()
	switch {
	case e.Tool == "Bash" && d.has("command"):
		d.command()
	case e.Tool == "apply_patch" && d.has("command"):
		d.patch(strings.TrimSuffix(d.take("command"), "\n"))
		d.purpose = d.take("description")
	default:
		d.anyTool(e.Tool)
	}
	return d.finish()
}
