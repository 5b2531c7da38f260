package launch

import (
	"strings"
	"testing"
	"time"
)

func TestLastWordsNameTheCause(t *testing.T) {
	for log, want := range map[string]string{
		"": "",
		"a warning\nring-mcp: the spool is full\n\n":                                     "the spool is full",
		"/bin/ring-mcp-ui: error while loading libEGL.so.1\nlater noise\n":               "error while loading libEGL.so.1",
		"ring-mcp-ui: no sound\npanic: boom\n\ngoroutine 1:\nfatal error: and another\n": "panic: boom",
	} {
		if got := lastWords(log); got != want {
			t.Errorf("%q: got %q, want %q", log, got, want)
		}
	}
}

func TestOnlyFailuresInOneMinuteAreTooMany(t *testing.T) {
	for gap, want := range map[time.Duration]int{time.Second: MaxFailures, failureSpan / (MaxFailures - 1): 0} {
		var failures Failures
		gaveUpAt := 0
		for now := time.Now(); gaveUpAt == 0 && len(failures) < 100; now = now.Add(gap) {
			if failures = append(failures, now); failures.AreTooMany(now) {
				gaveUpAt = len(failures)
			}
		}
		if gaveUpAt != want {
			t.Errorf("with one every %v, it gave up at number %d", gap, gaveUpAt)
		}
	}
}

func TestAMissingProgramIsNamedWithTheRemedy(t *testing.T) {
	if _, err := WindowPath(); err == nil || !strings.Contains(err.Error(), "ring-mcp-ui is missing") || !strings.Contains(err.Error(), "install") {
		t.Errorf("got %v", err)
	}
}
