// Package scratch keeps a test away from the user's own files.
package scratch

import (
	"path/filepath"
	"strings"
	"testing"
)

// Home gives the test an empty home folder, by every name that a system or a
// client finds one. AppData is among them, since Ring moves files out of it.
func Home(t testing.TB) string {
	t.Helper()
	home := t.TempDir()
	for name, folder := range map[string]string{"HOME": "", "USERPROFILE": "", "APPDATA": "Roaming", "LOCALAPPDATA": "Local"} {
		t.Setenv(name, filepath.Join(home, folder))
	}
	const elsewhere = "XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME CLAUDE_CONFIG_DIR CLAUDE_PROJECT_DIR CODEX_HOME GEMINI_CLI_HOME COPILOT_HOME"
	for name := range strings.FieldsSeq(elsewhere) {
		t.Setenv(name, "")
	}
	return home
}
