package hook

import (
	"testing"
)

func TestWhatRecordedEventsMean(t *testing.T) {
	for name, want := range map[string]kind{
		"prompt": turnStarted, "prompt-wakeup": turnWoken, "stop-failure": turnFailed, "form": blocked, "form-answered": unblocked,
		"codex/permission": blocked, "codex/interrupt": agentStopped,
		"gemini/permission": blocked, "copilot/permission": blocked, "copilot/session-end": sessionEnded,
		"opencode/prompt": turnStarted, "opencode/reply": ignored, "opencode/permission": prompted, "opencode/question": blocked,
		"opencode/stop": turnEnded, "opencode/stop-rejected": agentStopped, "opencode/stop-aborted": agentStopped,
	} {
		if got := recorded(t, name).kind; got != want {
			t.Errorf("%s is of kind %d, want %d", name, got, want)
		}
	}
}

func TestAToolsInputNeedNotBeAnObject(t *testing.T) {
	e, err := copilot().read(`{"hook_event_name":"PostToolUse","session_id":"1","tool_input":"*** Begin Patch"}`)
	if err != nil || e.kind != toolEnded || string(e.Input["input"]) != `"*** Begin Patch"` {
		t.Fatalf("got %+v, %v", e, err)
	}
}
