// Package scratch keeps a test away from the user's own files.
package scratch

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Home gives the test an empty home folder, by every name that a system or a
// client finds one. AppData is among them, since Ring moves files out of it.
func Home(t testing.TB) string {
	t.Helper()
	home := t.TempDir()
	moveHome(home, t.Setenv)
	return home
}

// Main is a TestMain whose tests share such a folder.
func Main(m *testing.M) {
	home, err := os.MkdirTemp("", "ring-home-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(home)
	moveHome(home, func(name, value string) { _ = os.Setenv(name, value) })
	m.Run()
}

func moveHome(home string, setenv func(name, value string)) {
	for name, folder := range map[string]string{"HOME": "", "USERPROFILE": "", "APPDATA": "Roaming", "LOCALAPPDATA": "Local", "RING_SPOOL_DIR": "spool"} {
		setenv(name, filepath.Join(home, folder))
	}
	const elsewhere = "XDG_CONFIG_HOME XDG_CACHE_HOME XDG_DATA_HOME CLAUDE_CONFIG_DIR CLAUDE_PROJECT_DIR CODEX_HOME GEMINI_CLI_HOME COPILOT_HOME"
	for name := range strings.FieldsSeq(elsewhere) {
		setenv(name, "")
	}
}
