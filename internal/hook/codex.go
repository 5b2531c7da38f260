package hook

import (
	"github.com/ring-mcp/ring-mcp/internal/process"
)

func codex() client {
	return client{
		title: "Codex",
		events: map[string]kind{
			"UserPromptSubmit":  turnStarted,
			"PermissionRequest": blocked,
			"PostToolUse":       toolEnded,
			"Interrupt":         agentStopped,
			"Stop":              turnEnded,
			"SessionEnd":        sessionEnded,
		},
		adapt:              adaptCodex,
		promptTakesContext: true,
		isUnattended:       func(program process.ID) bool { return hasArg(program, "exec", "e", "review") },
		promptsAfterHook:   true,
	}
}

func adaptCodex(e *event, _ eventFields) {
	e.needsPermission = true
	e.call = callOf(e.Tool, e.Input)
	if command, ok := e.Input["command"]; ok { // a prompt adds a description
		e.call = callOf(e.Tool, command)
	}
}
