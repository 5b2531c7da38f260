package hook

import (
	"strings"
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

func TestANoticeShowsWhatHoldsTheTerminal(t *testing.T) {
	for name, want := range map[string]string{
		"form":               "Claude Code needs your input",
		"codex/permission":   "$ touch slow.txt; sleep 3",
		"gemini/permission":  "Confirm Shell Command\n$ touch slow.txt; sleep 3",
		"copilot/permission": "$ touch slow.txt; sleep 3",
		"opencode/question":  "Which?",
		"codex/question":     "Which?",
	} {
		if got := recorded(t, name).blockRequest().Message; !strings.HasPrefix(got, want+"\n(in /home/me/shop-api)") {
			t.Errorf("%s shows %q", name, got)
		}
	}
}

func TestANoticeIsTitledWithItsCommand(t *testing.T) {
	for _, name := range []string{"codex/permission", "gemini/permission", "copilot/permission"} {
		request := recorded(t, name).blockRequest()
		if request.Subject != "Run touch slow.txt; sleep 3 (reply in the terminal)" || strings.Contains(asJSON(request.Public()), "slow.txt") {
			t.Errorf("%s is titled %q, and stored as %+v", name, request.Subject, request.Public())
		}
	}
}

func TestAToolsInputNeedNotBeAnObject(t *testing.T) {
	e, err := copilot().read(`{"hook_event_name":"PostToolUse","session_id":"1","tool_input":"*** Begin Patch"}`)
	if err != nil || e.kind != toolEnded || string(e.Input["input"]) != `"*** Begin Patch"` {
		t.Fatalf("got %+v, %v", e, err)
	}
}
