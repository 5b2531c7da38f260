package agent

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

func claudeCourse() course {
	return course{
		hindrance: claudeHindrance, isBusy: isClaudeBusy, files: claudeInboxes,
		hasGoneOn: func(e Event) bool { return e.isAfter(lastEntry(readEnd(e.transcript), "type", "assistant")) },
	}
}

func claudeHindrance(e Event) string {
	transcript := readEnd(e.transcript)
	switch {
	case isClaudeBlocked(e, transcript):
		return hookHindrance
	case hasClaudeQueue(e, transcript):
		return queuedHindrance
	case slices.ContainsFunc(changeTimes(claudeInboxes(e)), e.At.Before):
		return "a teammate has written"
	}
	return ""
}

func isClaudeBusy(e Event, program process.ID, isHeld bool) bool {
	if runsOtherHook(program, e.Client.projectVariable) {
		return true
	}
	return claudeTerminal(e).Status() == Working && (isClaudeJudgingGoal(readEnd(e.transcript)) || !isHeld && claudeHindrance(e) != "")
}

// isClaudeBlocked finds another Stop hook's verdict, or a goal's. That is
// written at once, and the summary of them all only when the last has ended.
func isClaudeBlocked(e Event, transcript string) bool {
	for entry := range entries(transcript, "type", "attachment", "system", "assistant") {
		kind := entry.Get("attachment.type").Str
		if entry.Get("attachment.hookEvent").Str == "Stop" && (kind == "hook_blocking_error" || kind == "hook_additional_context") {
			return true
		}
		if isOpenGoal(entry) && !entry.Get("attachment.sentinel").Bool() { // which only marks its start
			return true
		}
		if entry.Get("type").Str == "assistant" || entry.Get("subtype").Str == "stop_hook_summary" && !e.isAfter(entry) {
			break
		}
	}
	return false
}

func isOpenGoal(entry gjson.Result) bool {
	return entry.Get("attachment.type").Str == "goal_status" && !entry.Get("attachment.met").Bool() && !entry.Get("attachment.failed").Bool()
}

// isClaudeJudgingGoal is true from the agent's last message until a model has said whether the goal is met.
func isClaudeJudgingGoal(transcript string) bool {
	goal := lastEntry(transcript, "attachment.type", "goal_status")
	if !isOpenGoal(goal) {
		return false
	}
	for entry := range entries(transcript, "type", "attachment", "assistant") {
		if entry.Get("type").Str == "assistant" {
			break
		}
		if entry.Get("attachment.hookEvent").Str == "Stop" && entry.Get("attachment.command").Str == goal.Get("attachment.condition").Str {
			return false // it gave no verdict
		}
	}
	return true
}

// hasClaudeQueue counts what this process has queued, since one that was killed leaves its messages in the transcript.
func hasClaudeQueue(e Event, transcript string) bool {
	started := time.UnixMilli(gjson.Get(readEnd(claudeStatusFile()), "startedAt").Int())
	taken := 0
	for entry := range entries(transcript, "type", "queue-operation") {
		switch operation := entry.Get("operation").Str; {
		case timeOf(entry).Before(started), operation == "popAll":
			return false
		case operation == "enqueue" && taken == 0, e.isAfter(entry):
			return true
		case operation == "enqueue":
			taken--
		default:
			taken++
		}
	}
	return false
}

// claudeInboxes has the file in which teammates write to this session, if it leads any.
func claudeInboxes(e Event) (paths []string) {
	if !e.fields["background_tasks"].Get(`#(type=="teammate")`).Exists() {
		return nil
	}
	for _, path := range glob(claudeDir(), "teams/*/config.json") {
		if team := readEnd(path); gjson.Get(team, "leadSessionId").Str == e.Session || gjson.Get(team, "leadProcess.pid").Raw == os.Getenv("CLAUDE_PID") {
			paths = append(paths, filepath.Join(filepath.Dir(path), "inboxes", "team-lead.json"))
		}
	}
	return paths
}

// hasWorkingTeammate looks for one that was given work since the user's last prompt, and has
// not said that it is idle. The event does not tell: it lists an idle teammate as running.
func hasWorkingTeammate(e Event) bool {
	if !e.fields["background_tasks"].Get(`#(type=="teammate")`).Exists() {
		return false
	}
	idleNote := regexp.MustCompile(`(?:idle_notification|shutdown_approved)[^{}]*?from\W+([\w.-]+)`)
	idle := map[string]bool{}
	for entry := range entries(readEnd(e.transcript), "type", "user", "attachment", "assistant") {
		if entry.Get("turnOrigin").Str == "human" {
			break
		}
		for _, note := range idleNote.FindAllStringSubmatch(entry.Raw, -1) {
			idle[note[1]] = true
		}
		if result := entry.Get("toolUseResult"); result.Get("status").Str == "teammate_spawned" && !idle[result.Get("name").Str] {
			return true
		}
		if to, isSent := strings.CutPrefix(entry.Get("toolUseResult.routing.target").Str, "@"); isSent && !idle[to] {
			return true
		}
	}
	return false
}
