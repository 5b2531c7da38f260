package config

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"
)

// windowsProfile applies Windows' rule to a scratch profile that holds these files.
func windowsProfile(t *testing.T, files map[string]string) string {
	was := onWindows
	onWindows = true
	t.Cleanup(func() { onWindows = was })
	home := filepath.Join(t.TempDir(), "Zoë [work]")
	for variable, dir := range map[string]string{"HOME": "", "USERPROFILE": "", "APPDATA": "Roaming", "LOCALAPPDATA": "Local"} {
		t.Setenv(variable, filepath.Join(home, dir))
	}
	for path, text := range files {
		path = filepath.Join(home, path)
		must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return home
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFiles(t *testing.T, home string, want map[string]string) {
	t.Helper()
	got := map[string]string{}
	must(t, fs.WalkDir(os.DirFS(home), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := os.ReadFile(filepath.Join(home, path))
		got[path] = string(text)
		return err
	}))
	if !maps.Equal(got, want) {
		t.Errorf("the profile holds %q, want %q", got, want)
	}
}

func TestWhatAppDataHeldMovesToTheProfile(t *testing.T) {
	const private = "Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Local/ring-mcp/"
	home := windowsProfile(t, map[string]string{
		"Local/ring-mcp/added/settings.json-01": "stale",
		"Local/ring-mcp/added/claude.json-02":   "receipt",
		"Local/ring-mcp/bin/ring-mcp.exe":       "program",
		"Local/ring-mcp/history/1.json":         "one",
		"Roaming/ring-mcp/history-off":          "",
		private + "added/settings.json-01":      "fresh",
		private + "added/claude.json-02":        "stale",
		private + "history/2.draft.json":        "two",
		".ring-mcp/history/3.json":              "three",
	})
	for _, stale := range []string{"Local/ring-mcp/added/settings.json-01", private + "added/claude.json-02"} {
		must(t, os.Chtimes(filepath.Join(home, stale), time.Time{}, time.Now().Add(-time.Hour)))
	}
	var callers sync.WaitGroup
	for _, place := range []func() (string, error){DataDir, CacheDir, SettingsDir} {
		callers.Go(func() {
			if dir, err := place(); err != nil || dir != filepath.Join(home, ".ring-mcp") {
				t.Errorf("got %q, %v", dir, err)
			}
		})
	}
	callers.Wait()
	wantFiles(t, home, map[string]string{
		".ring-mcp/added/settings.json-01": "fresh",
		".ring-mcp/added/claude.json-02":   "receipt",
		".ring-mcp/history/1.json":         "one",
		".ring-mcp/history/2.draft.json":   "two",
		".ring-mcp/history/3.json":         "three",
		".ring-mcp/history-off":            "",
		"Local/ring-mcp/bin/ring-mcp.exe":  "program",
	})
}

func TestAFileThatCannotMoveWaitsForTheNextTime(t *testing.T) {
	files := map[string]string{"Local/ring-mcp/history/1.json": "one", ".ring-mcp/history": "in the way"}
	home := windowsProfile(t, files)
	_, err := CacheDir()
	must(t, err)
	wantFiles(t, home, files)

	must(t, os.Remove(filepath.Join(home, ".ring-mcp/history")))
	_, err = CacheDir()
	must(t, err)
	wantFiles(t, home, map[string]string{".ring-mcp/history/1.json": "one"})
}

func TestAPathThatCannotBeResolvedIsKept(t *testing.T) {
	// This fails with the same error as a path through a junction.
	self, err := os.Executable()
	must(t, err)
	if path := filepath.Join(self, "ring-mcp.exe"); ResolveLinks(path) != path {
		t.Errorf("Resolve(%q) = %q", path, ResolveLinks(path))
	}
}
