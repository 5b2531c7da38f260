package setup

import (
	"runtime"
	"testing"
)

func TestPowerShellCanRunAnyPath(t *testing.T) {
	for path, want := range map[string]string{
		`C:\ring\ring-mcp.exe`:          `C:\ring\ring-mcp.exe`,
		`C:\Program Files\ring-mcp.exe`: `& 'C:\Program Files\ring-mcp.exe'`,
		`C:\O'Neil\$x\ring-mcp.exe`:     `& 'C:\O''Neil\$x\ring-mcp.exe'`,
		`C:\O’Neil\ring-mcp.exe`:        `& 'C:\O’’Neil\ring-mcp.exe'`,
	} {
		if got := powerShellWord(path); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAPrintedCommandIsQuotedForThisSystemsShell(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	want := "'my tools/ring-mcp'"
	if runtime.GOOS == "windows" {
		want = "& " + want
	}
	if got := invocation("my tools/ring-mcp"); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
