package setup

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func scratchProfile(t *testing.T) string {
	home := scratch.Home(t)
	return home
}

func putPrograms(t *testing.T, dir, content string) {
	t.Helper()
	if err := os.MkdirAll(dir, 0o700); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{programName, uiName, phoneName} {
		if err := os.WriteFile(filepath.Join(dir, executable(name)), []byte(content), 0o700); err != nil {
			t.Fatal(err)
		}
	}
}

func TestScoopsJunctionIsRegistered(t *testing.T) {
	app := filepath.Join(scratchProfile(t), `scoop\apps\ring-mcp`)
	putPrograms(t, app+`\1.0`, "")
	if out, err := exec.Command("cmd", "/c", "mklink", "/J", app+`\current`, app+`\1.0`).CombinedOutput(); err != nil {
		t.Fatalf("mklink: %v: %s", err, out)
	}
	want := app + `\current\ring-mcp.exe`
	if !exists(want) {
		t.Fatal("mklink made no junction")
	}
	if p, err := programAt(want); err != nil || p.command != want {
		t.Errorf("got %+v, %v", p, err)
	}
	if err := os.Remove(app + `\1.0\ring-mcp-ui.exe`); err != nil {
		t.Fatal(err)
	}
	if CheckUI(want) == nil {
		t.Error("the missing window program went unnoticed")
	}
}

func TestUninstallRemovesACopyInAppDataToo(t *testing.T) {
	home := scratchProfile(t)
	former, current := home+`\Local\ring-mcp\bin`, home+`\.ring-mcp\bin`
	putPrograms(t, former, "old")
	putPrograms(t, current, "new")
	if err := Uninstall(t.Context(), t.Output(), Options{}); err != nil {
		t.Fatal(err)
	}
	if exists(filepath.Dir(former)) || exists(filepath.Dir(current)) {
		t.Error("uninstall left a folder")
	}
}
