package agent

import (
	"slices"
	"time"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// codexCourse needs no signs of a queued message or a goal: Ring holds no turn, and sees whether another starts.
func codexCourse() course {
	return course{
		isBusy: func(e Event, _ process.ID, isHeld bool) bool {
			last := lastEntry(readEnd(e.transcript), "payload.type", "task_started", "token_count", "task_complete", "turn_aborted")
			return !isHeld && slices.Contains([]string{"task_started", "token_count"}, last.Get("payload.type").Str)
		},
		hasGoneOn: func(e Event) bool {
			transcript := readEnd(e.transcript)
			return e.isAfter(lastEntry(transcript, "payload.type", "task_started")) || e.isAfter(lastEntry(transcript, "type", "response_item"))
		},
	}
}

// codexTurnStart is for a goal's turns, for which Codex reports no prompt.
func codexTurnStart(e Event) time.Time {
	return timeOf(findEntry(e.transcript, "payload.type", "task_started"))
}

// isCodexReviewing reports whether a model decides the session's prompts. The event does not say.
func isCodexReviewing(e Event) bool {
	settings := findEntry(e.transcript, "type", "turn_context").Get("payload.approvals_reviewer")
	return settings.Type == gjson.String && settings.Str != "user"
}

// codexTerminal sees the end of a review. After a refusal no event comes.
func codexTerminal(e Event) Terminal {
	if !e.IsReviewed {
		return Terminal{}
	}
	return Terminal{e.transcript, func(transcript string) Status {
		if e.isAfter(lastEntry(transcript, "payload.type", "function_call_output", "custom_tool_call_output")) {
			return Working
		}
		return Prompting
	}}
}
