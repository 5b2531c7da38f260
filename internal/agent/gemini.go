package agent

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

func gemini() Client {
	return Client{
		Name: "gemini", Title: "Gemini CLI", Config: geminiConfig, FindCall: findGeminiCall,
		mcpNames: []string{"gemini-cli-mcp-client"}, shellVariables: []string{"GEMINI_CLI"},
		Hooks: Hooks{
			Events: map[string]Kind{
				"BeforeAgent":  TurnStarted,
				"Notification": Blocked,
				"AfterTool":    ToolEnded,
				"AfterAgent":   TurnEnded,
				"SessionEnd":   SessionEnded,
			},
			Audience: terminalAudience, MaxReplies: 99, PromptTakesContext: true, ToolsRenewReplies: true, PromptsAfterHook: true,
			ReportsQueueLate: true, HidesQueue: true,
			course: geminiCourse(), adapt: adaptGemini, describe: describeGemini, lastMessage: geminiLastMessage,
			terminal:     func(e Event) Terminal { return Terminal{e.transcript, geminiStatus} },
			wasTakenBack: func(transcript, text string, _ time.Time) bool { return lacksResponse(transcript, text, "gemini") },
		},
	}
}

func geminiDir() string { return filepath.Join(envDir("GEMINI_CLI_HOME", Home()), ".gemini") }

func geminiConfig() Config {
	settings := filepath.Join(geminiDir(), "settings.json")
	trust := Field{Name: "trust", Value: true, Optional: true, Grants: true, Effect: "Ring's tools run without a prompt"}
	return Config{
		Program: "gemini", File: settings, Servers: "mcpServers", Fields: Entry{waitsADay("timeout", daySeconds*1000), trust},
		Instructions: filepath.Join(geminiDir(), "GEMINI.md"),
		Hooks: HookConfig{
			File: settings, Since: "0.34.0", OffSwitch: Setting{Path: []string{"hooksConfig", "enabled"}, Value: "false"},
			Handler: func(_, line, event string) Entry {
				return Entry{{Name: "name", Value: ServerName, Optional: true}, ofType("command"), {Name: "command", Value: line}, hookTimeout(event, 1000)}
			},
		},
	}
}

func adaptGemini(e *Event) {
	switch {
	case e.Kind == TurnStarted:
		if lastEntry(readEnd(e.transcript), "type", "warning", "user", "gemini").Get("content").Str == "Agent execution blocked: "+e.Prompt {
			e.Kind = TurnWoken
		}
	case e.Kind == TurnEnded:
		e.lastMessage = e.fields["prompt_response"].Str
	case e.Kind == Blocked && e.fields["notification_type"].Str != "ToolPermission":
		e.Kind = Ignored
	case e.Kind == Blocked:
		details := e.fields["details"]
		e.NeedsPermission = details.Get("type").Str != "ask_user"
		e.input = argumentsOf(details.Get("{command,serverName,toolName,prompt}"))
		if e.Message = details.Get("title").Str; details.Get("filePath").Exists() {
			e.Message = "" // the call's own question names the whole path
		}
	}
}

// geminiCourse can only look for other hooks, since their verdict shows once Ring's has ended too. A turn that goes on reports a prompt.
func geminiCourse() course {
	hindrance := func(e Event) string {
		files := map[string][]string{geminiDir(): {"settings.json", "extensions/*/hooks/hooks.json"}, e.Folder: {".gemini/settings.json"}}
		if hasOtherHook("hooks.AfterAgent.#.hooks|@flatten", files) {
			return hookHindrance
		}
		return ""
	}
	isBusy := func(_ Event, program process.ID, _ bool) bool { return runsOtherHook(program, "GEMINI_PROJECT_DIR") }
	return course{hindrance: hindrance, isBusy: isBusy}
}

func describeGemini(d *describer, e Event) {
	switch {
	case d.has("command"):
		d.command()
	case e.fields["details"].Get("filePath").Exists():
		d.patch(hunksOf(e.fields["details"].Get("fileDiff").Str))
		d.Question = "Edit " + d.name(e.fields["details"].Get("filePath").Str) + "?"
	default:
		d.anyTool("")
	}
}

// geminiLastMessage prefers the transcript, since the event joins all that the model said in the turn.
func geminiLastMessage(e Event) string {
	return cmp.Or(lastEntry(readEnd(e.transcript), "type", "gemini").Get("content").Str, e.lastMessage)
}

// geminiStatus notices Esc, which neither ends a hook nor sends an event.
func geminiStatus(transcript string) Status {
	last := lastEntry(transcript, "type", "user", "gemini", "info")
	if last.Get("type").Str == "info" && last.Get("content").Str == "Request cancelled." {
		return Interrupted
	}
	return Unknown
}

// findGeminiCall looks for an unfinished call with those arguments. Of two it
// takes neither, since the other may be another session's.
func findGeminiCall(tool string, arguments []byte) (id string, awaitCancel func(context.Context) bool) {
	const maxAge = time.Hour // allows for a permission prompt between a call's entry and its start
	want := gjson.ParseBytes(arguments).Value()
	for _, transcript := range glob(geminiDir(), "tmp/*/chats/*.jsonl") {
		if time.Since(changeTime(transcript)) > maxAge {
			continue
		}
		for other, c := range geminiCalls(transcript) {
			if c.Get("result").Exists() || !strings.HasSuffix(c.Get("name").Str, tool) || !reflect.DeepEqual(c.Get("args").Value(), want) {
				continue
			}
			if awaitCancel != nil {
				return "", nil
			}
			id, awaitCancel = other, func(ctx context.Context) bool { return awaitGeminiCancel(ctx, transcript, other) }
		}
	}
	return id, awaitCancel
}

// awaitGeminiCancel reports whether the user interrupted the call before ctx ended.
// Gemini CLI then drops the reply and tells the server nothing.
func awaitGeminiCancel(ctx context.Context, transcript, id string) bool {
	var size int64
	for poll := time.Tick(250 * time.Millisecond); ; {
		select {
		case <-ctx.Done():
			return false
		case <-poll:
		}
		if info, err := os.Stat(transcript); err == nil && info.Size() != size {
			size = info.Size()
			if geminiCalls(transcript)[id].Get("status").Str == "cancelled" {
				return true
			}
		}
	}
}

// geminiCalls returns the last entry of each tool call, by its id. It reads
// the whole transcript, since one entry may be longer than readEnd's share.
func geminiCalls(transcript string) map[string]gjson.Result {
	content, _ := os.ReadFile(transcript) // one that cannot be read has no calls
	calls := map[string]gjson.Result{}
	for entry := range entries(string(content), "type", "gemini") {
		for _, c := range entry.Get("toolCalls").Array() {
			if id := c.Get("id").Str; !calls[id].Exists() {
				calls[id] = c
			}
		}
	}
	return calls
}
