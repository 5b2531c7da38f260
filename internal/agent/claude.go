package agent

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// Claude Code's tools whose prompts are not plain permissions.
const (
	questionTool = "AskUserQuestion"
	planTool     = "ExitPlanMode"
)

func claudeCode() Client {
	return Client{
		Name: Default, Title: "Claude Code", Config: claudeConfig,
		mcpNames: []string{"claude-code"}, callKey: "claudecode/toolUseId",
		shellVariables: []string{"CLAUDECODE"}, projectVariable: "CLAUDE_PROJECT_DIR",
		isInSandbox: func() bool { return isSet("SANDBOX_RUNTIME") },
		Hooks: Hooks{
			Events: map[string]Kind{
				"UserPromptSubmit":   TurnStarted,
				"PermissionRequest":  Prompted,
				"Notification":       Blocked,
				"PostToolUse":        ToolEnded,
				"PostToolUseFailure": ToolEnded,
				"SubagentStop":       Stopped,
				"Stop":               TurnEnded,
				"StopFailure":        TurnFailed,
				"SessionEnd":         SessionEnded,
			},
			Audience: claudeAudience, course: claudeCourse(), movedFrom: claudeMovedFrom, MaxReplies: claudeMaxReplies(),
			ContinuesByContext: true, PromptTakesContext: true, ToolsRenewReplies: true, ReportsUnanswered: true,
			adapt: adaptClaude, describe: describeClaude, terminal: claudeTerminal, wasTakenBack: claudeTookBack,
		},
	}
}

func claudeDir() string { return envDir("CLAUDE_CONFIG_DIR", Home(".claude")) }

func claudeConfig() Config {
	file, settings := filepath.Join(claudeDir(), ".config.json"), filepath.Join(claudeDir(), "settings.json")
	if !exists(file) { // which only old installations have
		file = filepath.Join(envDir("CLAUDE_CONFIG_DIR", Home()), ".claude.json")
	}
	// It starts a hook without a shell, so the path needs no quoting on any system.
	handler := func(program, _, event string) Entry {
		return withStatusMessage(event, Entry{
			ofType("command"), {Name: "command", Value: program}, {Name: "args", Value: []string{"hook"}}, hookTimeout(event, 1),
		})
	}
	return Config{
		Program: "claude", Folder: claudeDir(), File: file, Servers: "mcpServers", IsStrict: true, Rules: settings,
		Fields:       Entry{ofType("stdio"), {Name: "env", Value: map[string]any{}, Optional: true}},
		Instructions: filepath.Join(claudeDir(), "CLAUDE.md"),
		Hooks:        HookConfig{File: settings, Since: "2.1.163", Handler: handler, OffSwitch: Setting{Path: []string{"disableAllHooks"}, Value: "true"}},
	}
}

func adaptClaude(e *Event) {
	switch e.Kind {
	case TurnStarted:
		e.Turn = e.fields["prompt_id"].Str
		if !isClaudeTyped(e.fields["source"].Str, e.Prompt) {
			e.Kind = TurnWoken
		}
	case Prompted, ToolEnded:
		e.Call = claudeCall(*e)
	case Blocked:
		adaptClaudeNotification(e)
	case Stopped:
		if e.Subagent == "" {
			e.Kind = Ignored
		}
	case TurnEnded, TurnFailed:
		tasks := e.fields["background_tasks"].Get(`#(type!="teammate")#.type`).Array()
		e.Paused = hasWorkingTeammate(*e)
		e.MayWake = e.Paused || len(tasks) > 0 || e.fields["session_crons"].Get("0").Exists()
		for _, task := range tasks {
			// Shells and monitors are no pause, since they may run for ever.
			e.Paused = e.Paused || task.Str == "subagent" || task.Str == "workflow" || task.Str == "MCP task"
		}
	}
}

func adaptClaudeNotification(e *Event) {
	switch e.fields["notification_type"].Str {
	case "permission_prompt", "worker_permission_prompt":
		e.NeedsPermission = true
	case "elicitation_dialog", "elicitation_url_dialog", "agent_needs_input":
	case "elicitation_response", "elicitation_complete":
		e.Kind = Unblocked
	default:
		e.Kind = Ignored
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
func claudeCall(e Event) string {
	switch e.Tool {
	case questionTool:
		return callOf(e.Tool, e.input["questions"])
	case "Edit", "Write":
		return callOf(e.Tool, e.input["file_path"])
	case planTool:
		return e.Tool
	}
	return callOf(e.Tool, e.input)
}

// claudeAudience counts a session in the background as a person's, though Claude Code calls it
// unattended. A script that such a session runs inherits its variables, but not its status file.
func claudeAudience(process.ID) Audience {
	switch attended, entry := os.Getenv("CLAUDE_CODE_SESSION_ATTENDED"), os.Getenv("CLAUDE_CODE_ENTRYPOINT"); {
	case attended == "0" && gjson.Get(readEnd(claudeStatusFile()), "kind").Str == "bg":
		return Person
	case attended == "0", attended == "" && strings.HasPrefix(entry, "sdk"):
		return Script
	case attended == "" && entry != "cli":
		return PersonOrScript
	}
	return Person
}

// claudeMovedFrom knows a session that was moved to the background, which gives it a new id. Its job names
// the old one only until it starts to work. By then it has a transcript, whose copied entries do.
func claudeMovedFrom(e Event) string {
	if !isSet("CLAUDE_JOB_DIR") {
		return ""
	}
	if id := gjson.Get(readEnd(filepath.Join(os.Getenv("CLAUDE_JOB_DIR"), "state.json")), "movedFromSessionId").Str; id != "" {
		return id
	}
	named := regexp.MustCompile(`"session_id":"([\w-]+)"`).FindAllStringSubmatch(readEnd(e.transcript), -1)
	for _, match := range slices.Backward(named) {
		if id := match[1]; id != e.Session {
			// A plain fork has such entries too, but its original goes on.
			old := readEnd(filepath.Join(filepath.Dir(e.transcript), id+".jsonl"))
			if lastEntry(old, "type", "continued-in").Get("continuedInSessionId").Str == e.Session {
				return id
			}
			break
		}
	}
	return ""
}

func claudeMaxReplies() int {
	if limit, err := strconv.Atoi(os.Getenv("CLAUDE_CODE_STOP_HOOK_BLOCK_CAP")); err == nil && limit >= 0 {
		return limit
	}
	return 8
}

// claudeStatusFile is what Claude Code keeps for a running session.
func claudeStatusFile() string {
	return filepath.Join(claudeDir(), "sessions", os.Getenv("CLAUDE_PID")+".json")
}

func claudeTerminal(e Event) Terminal {
	return Terminal{claudeStatusFile(), func(file string) Status {
		if gjson.Get(file, "sessionId").Str != e.Session {
			return Unknown
		}
		return map[string]Status{"waiting": Prompting, "busy": Working}[gjson.Get(file, "status").Str]
	}}
}

// claudeTookBack knows two ways. Esc removes a prompt that has no response yet. A
// queued prompt is not written down, but Up, which takes it out of the queue, is.
func claudeTookBack(transcript, text string, sent time.Time) bool {
	if strings.Contains(transcript, text) {
		return lacksResponse(transcript, text, "assistant")
	}
	return lastEntry(transcript, "operation", "popAll").Get("timestamp").Time().After(sent)
}
