package hook

import (
	"cmp"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// Claude Code's tools whose prompts are not plain permissions.
const (
	questionTool = "AskUserQuestion"
	planTool     = "ExitPlanMode"
)

func claudeCode() client {
	return client{
		title: "Claude Code",
		events: map[string]kind{
			"UserPromptSubmit":   turnStarted,
			"PermissionRequest":  prompted,
			"Notification":       blocked,
			"PostToolUse":        toolEnded,
			"PostToolUseFailure": toolEnded,
			"SubagentStop":       agentStopped,
			"Stop":               turnEnded,
			"StopFailure":        turnFailed,
			"SessionEnd":         sessionEnded,
		},
		describe:           describeClaude,
		adapt:              adaptClaude,
		promptTakesContext: true,
		takesPromptsBack:   true,
		isUnattended:       isClaudeUnattended,
		terminal:           claudeTerminal,
		continuesByContext: true,
		maxReplies:         claudeMaxReplies(),
		toolsRenewReplies:  true,
		reportsUnanswered:  true,
	}
}

func adaptClaude(e *event, fields eventFields) {
	switch e.kind {
	case turnStarted:
		e.turn = fields["prompt_id"].Str
		if !isClaudeTyped(fields["source"].Str, e.Prompt) {
			e.kind = turnWoken
		}
	case prompted, toolEnded:
		e.call = claudeCall(*e)
	case blocked:
		adaptClaudeNotification(e)
	case agentStopped:
		if e.Agent == "" {
			e.kind = ignored
		}
	case turnEnded, turnFailed:
		tasks := fields["background_tasks"].Get("#.type").Array()
		e.mayWake = len(tasks) > 0 || fields["session_crons"].Get("0").Exists()
		for _, task := range tasks {
			// Shells and monitors are no pause, since they may run for ever.
			e.paused = e.paused || task.Str == "subagent" || task.Str == "workflow" || task.Str == "MCP task"
		}
	}
}

func adaptClaudeNotification(e *event) {
	switch e.Notification {
	case "permission_prompt", "worker_permission_prompt":
		e.needsPermission = true
	case "elicitation_dialog", "elicitation_url_dialog", "agent_needs_input":
	case "elicitation_response", "elicitation_complete":
		e.kind = unblocked
	default:
		e.kind = ignored
	}
}

func isClaudeTyped(source, prompt string) bool {
	if source != "" {
		return source == "user" || source == "sdk"
	}
	return !strings.HasPrefix(prompt, "<task-notification>")
}

// claudeCall stands in for the call id that a PermissionRequest lacks. What the
// terminal lets the user change is left out.
func claudeCall(e event) string {
	switch e.Tool {
	case questionTool:
		return callOf(e.Tool, e.Input["questions"])
	case "Edit", "Write":
		return callOf(e.Tool, e.Input["file_path"])
	case planTool:
		return e.Tool
	}
	return callOf(e.Tool, e.Input)
}

func isClaudeUnattended(process.ID) bool {
	if attended := os.Getenv("CLAUDE_CODE_SESSION_ATTENDED"); attended != "" {
		return attended == "0"
	}
	return strings.HasPrefix(os.Getenv("CLAUDE_CODE_ENTRYPOINT"), "sdk")
}

func claudeMaxReplies() int {
	if limit, err := strconv.Atoi(os.Getenv("CLAUDE_CODE_STOP_HOOK_BLOCK_CAP")); err == nil && limit >= 0 {
		return limit
	}
	return 8
}

// claudeTerminal reads the status file that Claude Code keeps for a running session.
func claudeTerminal(e event) terminal {
	path := filepath.Join(configFolder("CLAUDE_CONFIG_DIR", ".claude"), "sessions", os.Getenv("CLAUDE_PID")+".json")
	return terminal{path, func(file string) status {
		if gjson.Get(file, "sessionId").Str != e.Session {
			return unknown
		}
		return map[string]status{"waiting": prompting, "busy": working}[gjson.Get(file, "status").Str]
	}}
}

func configFolder(variable, inHome string) string {
	home, _ := os.UserHomeDir() // without one, nothing is found
	return cmp.Or(os.Getenv(variable), filepath.Join(home, inHome))
}
