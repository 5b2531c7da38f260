package agent

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

func copilot() Client {
	return Client{
		Name: "copilot", Title: "Copilot CLI", Config: copilotConfig,
		mcpNames: []string{"copilot-cli"}, shellVariables: []string{"COPILOT_CLI"},
		Hooks: Hooks{
			Events: map[string]Kind{
				"UserPromptSubmit": TurnStarted,
				"Notification":     Blocked,
				"ErrorOccurred":    Blocked,
				"PostToolUse":      ToolEnded,
				"Stop":             TurnEnded,
				"SessionEnd":       SessionEnded,
			},
			Audience: terminalAudience, course: copilotCourse(), MaxReplies: 8, ReportsQueueLate: true,
			adapt: adaptCopilot, terminal: copilotTerminal, lastMessage: copilotLastMessage,
		},
	}
}

func copilotDir() string { return envDir("COPILOT_HOME", Home(".copilot")) }

func copilotConfig() Config {
	own := func(program string) []byte {
		events := map[string][]Entry{}
		for event := range copilot().Events {
			events[event] = []Entry{{
				ofType("command"), {Name: "exec", Value: program},
				{Name: "args", Value: []string{"hook", "copilot"}}, {Name: "timeoutSec", Value: daySeconds},
			}}
		}
		text, _ := json.MarshalIndent(Entry{{Name: "version", Value: 1}, {Name: "hooks", Value: events}}, "", "  ") // text always encodes
		return append(text, '\n')
	}
	return Config{
		Program: "copilot", File: filepath.Join(copilotDir(), "mcp-config.json"), Servers: "mcpServers",
		Fields:       Entry{ofType("stdio"), waitsADay("timeout", daySeconds*1000)},
		Instructions: filepath.Join(copilotDir(), "copilot-instructions.md"),
		Hooks:        HookConfig{File: filepath.Join(copilotDir(), "hooks", "ring-mcp.json"), Since: "1.0.73", Own: own},
	}
}

func adaptCopilot(e *Event) {
	e.Session = cmp.Or(e.Session, e.fields["sessionId"].Str)
	if e.transcript == "" {
		e.transcript = filepath.Join(copilotDir(), "session-state", e.Session, "events.jsonl")
	}
	switch e.Kind {
	case TurnStarted:
		if strings.HasPrefix(e.Prompt, autopilotPrompt) || isCopilotsBlock(*e) {
			e.Kind = TurnWoken
		}
	case ToolEnded:
		e.Result = e.fields["tool_result"].Raw
	case Blocked:
		if e.name == "ErrorOccurred" {
			adaptCopilotError(e)
		} else {
			adaptCopilotNotification(e)
		}
	}
}

// adaptCopilotError stands in for a failed turn's Stop, which Copilot CLI does not send.
func adaptCopilotError(e *Event) {
	if e.fields["error_context"].Str != "model_call" {
		e.Kind = Ignored
	}
	e.MayRetry = true
	e.Message = strings.Trim(e.fields["error"].Get("message").Str, `"`)
}

func adaptCopilotNotification(e *Event) {
	e.NeedsPermission = e.fields["notification_type"].Str == "permission_prompt"
	if !e.NeedsPermission && e.fields["notification_type"].Str != "elicitation_dialog" {
		e.Kind = Ignored
	}
	if command, ok := strings.CutPrefix(e.Message, "Run command: "); ok && e.NeedsPermission {
		e.input = arguments{"command": json.RawMessage(gjson.AppendJSONString(nil, command))}
		e.Message = ""
	}
}

// copilotTranscript waits up to 2 s for the event's own entry, which is written after the event is sent.
func copilotTranscript(e Event) string {
	const tries, pause = 100, 20 * time.Millisecond
	for range tries {
		if lastEntry(readEnd(e.transcript), "type", "hook.start").Get("timestamp").Str >= e.fields["timestamp"].Str {
			break
		}
		time.Sleep(pause)
	}
	return readEnd(e.transcript)
}

// copilotLastMessage is autopilot's summary if that came last.
func copilotLastMessage(e Event) string {
	last := lastEntry(copilotTranscript(e), "type", "assistant.message", "session.task_complete").Get("data")
	return cmp.Or(last.Get("summary").Str, last.Get("content").Str)
}

func copilotTerminal(e Event) Terminal {
	if e.MayRetry {
		return Terminal{e.transcript, copilotStatusAfterError}
	}
	return Terminal{e.transcript, copilotStatus}
}

func copilotStatusAfterError(transcript string) Status {
	last := lastEntry(transcript, "type", "session.error", "user.message", "assistant.message", "abort")
	if last.Get("type").Str == "session.error" {
		return Prompting
	}
	return Working
}

func copilotStatus(transcript string) Status {
	now := Unknown
	open := map[string]bool{}
	for line := range strings.Lines(transcript) {
		switch gjson.Get(line, "type").Str {
		case "permission.requested":
			open[gjson.Get(line, "data.requestId").Str] = true
		case "permission.completed":
			delete(open, gjson.Get(line, "data.requestId").Str)
			now = Working
		case "abort":
			clear(open)
			now = Interrupted
		case "user.message", "assistant.message", "tool.execution_start":
			now = Unknown // a question may follow, which leaves no trace here
		}
	}
	if len(open) > 0 {
		return Prompting
	}
	return now
}
