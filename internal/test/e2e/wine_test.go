//go:build linux && channels

package e2e

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// buildForWine builds both programs for Windows, with a copy of Gio that does
// without two calls that Wine 8 lacks. The mouse then does nothing.
func buildForWine(d *desk.Desk) {
	d.T.Helper()
	run := func(name string, args ...string) {
		d.T.Helper()
		cmd := exec.Command(name, args...)
		cmd.Dir, cmd.Env = desk.Repo(d.T), append(os.Environ(), "GOOS=windows", "GOARCH=amd64")
		if out, err := cmd.CombinedOutput(); err != nil {
			d.T.Fatalf("%s: %v\n%s", name, err, out)
		}
	}
	run("scripts/copy-gio.sh", d.Root)
	path := d.Root + "/gio/app/os_windows.go"
	source, err := os.ReadFile(path)
	desk.Must(d.T, err)
	lacking := regexp.MustCompile(`windows\.(RegisterTouchWindow|EnableMouseInPointer)\(.*\);`)
	desk.Must(d.T, os.WriteFile(path, lacking.ReplaceAll(source, []byte("error(nil);")), 0o600))
	for program, flags := range map[string]string{"ring-mcp": "", "ring-mcp-ui": "-H windowsgui"} {
		run("go", "build", "-trimpath", "-ldflags="+flags, "-modfile", d.Root+"/go.mod", "-o", d.Project+"/", "./cmd/"+program)
	}
}

// startWine gives Wine a desktop of its own, in which it moves the focus by
// Windows' rules and not by a window manager's.
func startWine(d *desk.Desk) {
	d.T.Helper()
	d.Setenv("WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=", "RING_SPOOL_DIR=Z:"+d.Spool)
	run := func(args ...string) { d.Start(d.Command("wine", args...)).ExitCode() }
	run("wineboot", "--init")
	d.Run("x86_64-w64-mingw32-gcc", "-shared", "-o", d.Home+"/.wine/drive_c/windows/system32/bcryptprimitives.dll",
		desk.Repo(d.T)+"/internal/test/e2e/testdata/wine/bcryptprimitives.c")
	run("reg", "add", `HKCU\Software\Wine\Explorer\Desktops`, "/v", "Ring", "/d", "1200x700")
	run("reg", "add", `HKCU\Software\Wine\Explorer`, "/v", "Desktop", "/d", "Ring")
}

// openNotepad returns a function that types a line until Notepad has it.
func openNotepad(d *desk.Desk) (expectTyping func(line string)) {
	d.T.Helper()
	notes := d.Project + "/notes.txt"
	desk.Must(d.T, os.WriteFile(notes, nil, 0o600))
	d.Start(d.Command("wine", "notepad", "notes.txt"))
	expectTyping = func(line string) {
		d.T.Helper()
		d.Await("Notepad to get "+line, func() bool {
			d.Type(line + "\n")
			d.Key("ctrl+s")
			saved, _ := os.ReadFile(notes)
			return strings.Contains(string(saved), line)
		})
	}
	expectTyping("ready")
	return expectTyping
}

func TestChannelWindowsWindow(t *testing.T) {
	d := desk.New(t)
	buildForWine(d)
	startWine(d)
	check := d.Start(d.Command("wine", "ring-mcp-ui.exe", "--check"))
	if check.ExitCode(); !strings.Contains(check.Out.String(), "display: ok") {
		t.Errorf("the check for Direct3D printed %q", &check.Out)
	}
	expectNotepadToGet := openNotepad(d)

	client := d.Connect(d.Command("wine", "ring-mcp.exe"), "claude-code")
	for way, ask := range map[string]func(){
		"shortcut": func() { d.Key(shortcut) },
		"show":     func() { d.Start(d.Command("wine", "ring-mcp.exe", "show")).ExitCode() },
	} {
		call := client.Ring(titled(way))
		d.AwaitTabs(1)
		d.PassGuard()
		expectNotepadToGet("before " + way)

		ask()
		d.PassGuard()
		d.PassGuard() // the first may have begun before the focus came
		d.Type("so")
		d.Key("alt+Return") // it must not reach the window, where it would also start a line
		d.Key("--delay", "200", "nobreakspace", "U1F44D", "k")
		d.Key("Return")
		call.Expect("User answered: so\u00a0👍k")
		d.Await("the window's program to exit", func() bool { return len(d.Processes("ring-mcp-ui.exe")) == 0 })
		expectNotepadToGet("after " + way)
	}
}

func TestChannelWindowsPromptKeys(t *testing.T) {
	d := desk.New(t)
	buildForWine(d)
	startWine(d)
	expectNotepadToGet := openNotepad(d)
	response := d.Spool + "/responses/by-hand.json"
	for keys, want := range map[string]string{"ctrl+Return": "Allow", "alt+d": "Deny"} {
		desk.Must(t, os.MkdirAll(d.Spool+"/requests", 0o700))
		desk.Must(t, os.WriteFile(d.Spool+"/requests/by-hand.json", []byte(removalPrompt), 0o600))
		d.Start(d.Command("wine", "ring-mcp-ui.exe"))
		d.AwaitTabs(1)
		d.PassGuard()
		d.Run("xdotool", "keydown", "ctrl+alt+r", "keyup", "ctrl+alt", "sleep", "1.2", "keyup", "r") // its letter would be a note
		d.PassGuard()
		d.Key(keys)
		mustContain(t, responseByHand(d), `"result":"User answered: Selected: `+want+`"`)
		d.Await("the window's program to exit", func() bool { return len(d.Processes("ring-mcp-ui.exe")) == 0 })
		desk.Must(t, os.Remove(response))
		expectNotepadToGet("after " + want)
	}
}
