//go:build linux

package setup_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestMain(m *testing.M) { desk.Main(m) }

// TestScripts runs testdata/*.txtar. In them $RING is the program, and the home
// folder is the working one.
func TestScripts(t *testing.T) {
	bin := desk.Build(t, "./cmd/ring-mcp")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir)
			env.Setenv("RING", filepath.Join(bin, "ring-mcp"))
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			// Unless these are set, doctor finds the machine's own desktop and sound.
			env.Setenv("DISPLAY", "")
			env.Setenv("XDG_RUNTIME_DIR", env.WorkDir)
			env.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+env.WorkDir+"/no-bus")
			env.Setenv("ALSA_CONFIG_PATH", os.DevNull)
			// No client that this machine happens to have is on this PATH.
			env.Setenv("PATH", bin+":"+filepath.Join(env.WorkDir, "bin"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"resave": resave, "only": only},
	})
}

// resave FORM FILE saves a file again as some editors would.
func resave(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[1])
	switch args[0] {
	case "bom":
		text = "\ufeff" + text
	case "crlf":
		text = strings.ReplaceAll(text, "\n", "\r\n")
	case "cr":
		text = strings.ReplaceAll(text, "\n", "\r")
	case "utf16":
		text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	case "latin1":
		text = strings.ReplaceAll(text, "é", "\xe9")
	default:
		ts.Fatalf("unknown form %s", args[0])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(text), 0o600))
}

// only PATTERN sets $FOUND to the one file that matches; ! only wants none.
func only(ts *testscript.TestScript, none bool, args []string) {
	found, err := filepath.Glob(ts.MkAbs(args[0]))
	ts.Check(err)
	if none && len(found) > 0 || !none && len(found) != 1 {
		ts.Fatalf("found %q", found)
	}
	ts.Setenv("FOUND", strings.Join(found, ""))
}
