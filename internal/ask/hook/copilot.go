package hook

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

func copilot() client {
	return client{
		title: "Copilot CLI",
		events: map[string]kind{
			"UserPromptSubmit": turnStarted,
			"Notification":     blocked,
			"ErrorOccurred":    blocked,
			"PostToolUse":      toolEnded,
			"Stop":             turnEnded,
			"SessionEnd":       sessionEnded,
		},
		describe:     describeCopilot,
		adapt:        adaptCopilot,
		isUnattended: isOneShot,
		terminal:     copilotTerminal,
		maxReplies:   8,
		lastMessage:  copilotLastMessage,
	}
}

func adaptCopilot(e *event, fields eventFields) {
	e.Session = cmp.Or(e.Session, fields["sessionId"].Str)
	if e.Transcript == "" {
		e.Transcript = filepath.Join(configFolder("COPILOT_HOME", ".copilot"), "session-state", e.Session, "events.jsonl")
	}
	switch e.kind {
	case turnEnded:
		e.sent = fields["timestamp"].Str
	case toolEnded:
		e.Result = fields["tool_result"].Raw
	case blocked:
		if e.Name == "ErrorOccurred" {
			adaptCopilotError(e, fields)
		} else {
			adaptCopilotNotification(e)
		}
	}
}

// adaptCopilotError stands in for a failed turn's Stop, which Copilot CLI does not send.
func adaptCopilotError(e *event, fields eventFields) {
	if fields["error_context"].Str != "model_call" {
		e.kind = ignored
	}
	e.mayRetry = true
	e.Message = strings.Trim(fields["error"].Get("message").Str, `"`)
}

func adaptCopilotNotification(e *event) {
	e.needsPermission = e.Notification == "permission_prompt"
	if !e.needsPermission && e.Notification != "elicitation_dialog" {
		e.kind = ignored
	}
	if command, ok := strings.CutPrefix(e.Message, "Run command: "); ok && e.needsPermission {
		e.Input = arguments{"command": json.RawMessage(gjson.AppendJSONString(nil, command))}
		e.Message = ""
	}
}

func describeCopilot(e event) call {
	d := e.describer()
	if d.has("command") {
		d.command()
	}
	return d.finish()
}

// copilotLastMessage waits up to 2 s for the transcript, which is written after the event is sent.
func copilotLastMessage(e event) string {
	const tries, pause = 100, 20 * time.Millisecond
	for range tries {
		if lastEntry(readEnd(e.Transcript), "type", "hook.start").Get("timestamp").Str >= e.sent {
			break
		}
		time.Sleep(pause)
	}
	return lastEntry(readEnd(e.Transcript), "type", "assistant.message").Get("data.content").Str
}

func copilotTerminal(e event) terminal {
	if e.mayRetry {
		return terminal{e.Transcript, copilotStatusAfterError}
	}
	return terminal{e.Transcript, copilotStatus}
}

func copilotStatusAfterError(transcript string) status {
	last := lastEntry(transcript, "type", "session.error", "user.message", "assistant.message", "abort")
	if last.Get("type").Str == "session.error" {
		return prompting
	}
	return working
}

func copilotStatus(transcript string) status {
	now := unknown
	open := map[string]bool{}
	for line := range strings.Lines(transcript) {
		switch gjson.Get(line, "type").Str {
		case "permission.requested":
			open[gjson.Get(line, "data.requestId").Str] = true
		case "permission.completed":
			delete(open, gjson.Get(line, "data.requestId").Str)
			now = working
		case "abort":
			clear(open)
			now = interrupted
		case "user.message", "assistant.message", "tool.execution_start":
			now = unknown // a question may follow, which leaves no trace here
		}
	}
	if len(open) > 0 {
		return prompting
	}
	return now
}
