package agent

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// autopilotPrompt starts what autopilot sends as if it were the user's.
const autopilotPrompt = "You have not yet marked the task as complete"

func copilotCourse() course {
	return course{
		hindrance: copilotHindrance,
		isBusy: func(e Event, _ process.ID, isHeld bool) bool {
			last := lastEntry(readEnd(e.transcript), "data.hookType", "agentStop")
			return !isHeld && last.Get("type").Str == "hook.start" && hasOtherCopilotHook(e)
		},
		hasGoneOn: func(e Event) bool { return e.isAfter(lastEntry(readEnd(e.transcript), "type", "user.message")) },
	}
}

func copilotHindrance(e Event) string {
	if hasOtherCopilotHook(e) {
		return hookHindrance
	}
	transcript := copilotTranscript(e)
	last := lastEntry(transcript, "type", "user.message", "session.mode_changed", "session.task_complete").Get("data")
	switch {
	case last.Get("agentMode").Str == "autopilot" || last.Get("newMode").Str == "autopilot":
		return "autopilot is on"
	case hasCopilotQueue(transcript):
		return queuedHindrance
	}
	return ""
}

// isCopilotsBlock recognises a Stop hook's reason, which is reported as the user's prompt.
func isCopilotsBlock(e Event) bool {
	last := lastEntry(readEnd(e.transcript), "data.hookType", "agentStop")
	if last.Get("type").Str == "hook.start" {
		last = lastEntry(copilotTranscript(e), "data.hookType", "agentStop")
	}
	return e.Prompt != "" && last.Get("data.output.reason").Str == e.Prompt
}

// hasOtherCopilotHook counts those before Ring's too. Hooks run in a row, and none is told that an earlier one has blocked.
func hasOtherCopilotHook(e Event) bool {
	return hasOtherHook("[hooks.Stop,hooks.agentStop].@flatten", map[string][]string{
		copilotDir():           {"hooks/*.json", "settings.json", "installed-plugins/*/*/hooks.json", "installed-plugins/*/*/hooks/hooks.json"},
		repositoryOf(e.Folder): {".github/hooks/*.json", ".github/copilot/settings*.json", ".claude/settings*.json"},
	})
}

// hasCopilotQueue looks for a prompt that was entered after this session's last, and that no running
// session has taken. The list of entered prompts, which all sessions share, is a queued one's only trace.
func hasCopilotQueue(transcript string) bool {
	const mostQueued = 5
	list, last := filepath.Join(copilotDir(), "command-history-state.json"), lastEntry(transcript, "type", "user.message")
	if !last.Exists() || changeTime(list).Before(timeOf(last)) {
		return false
	}
	transcripts := []string{transcript}
	for _, lock := range glob(copilotDir(), "session-state/*/inuse.*.lock") {
		transcripts = append(transcripts, readEnd(filepath.Join(filepath.Dir(lock), "events.jsonl")))
	}
	entered := gjson.Get(readEnd(list), "commandHistory").Array()
	for _, prompt := range entered[:min(len(entered), mostQueued)] {
		has := func(transcript string) bool { return strings.Contains(transcript, `"content":`+prompt.Raw) }
		if has(transcript) {
			break
		}
		if isCommand := strings.IndexAny(prompt.Str, "/!") == 0; !isCommand && !slices.ContainsFunc(transcripts, has) {
			return true
		}
	}
	return false
}
