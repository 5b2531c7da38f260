//go:build linux && desktop

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// installedServer returns the command that setup registered.
func installedServer(d *desk.Desk, config string) string {
	d.T.Helper()
	data, err := os.ReadFile(config)
	desk.Must(d.T, err)
	var parsed struct {
		MCPServers struct{ Ring struct{ Command string } }
	}
	desk.Must(d.T, json.Unmarshal(data, &parsed))
	return parsed.MCPServers.Ring.Command
}

// ringInstalled starts the registered server as a client would, and answers a ring.
func ringInstalled(d *desk.Desk, wantPrefix string) {
	d.T.Helper()
	server := installedServer(d, d.Home+"/.claude.json")
	if !strings.HasPrefix(server, wantPrefix) || strings.Contains(server, "node_modules") {
		d.T.Fatalf("setup registered %q, want a stable path under %q", server, wantPrefix)
	}
	cmd := d.Command(server)
	cmd.Env = append(cmd.Env, "PATH=/nonexistent") // so that it cannot need Node
	answerOneRing(d, cmd)
}

func answerOneRing(d *desk.Desk, server *exec.Cmd) {
	d.T.Helper()
	call := d.Connect(server, "claude-code").Ring(desk.Args{"title": "Installed", "message": "Does it work?"})
	d.Answer("yes")
	call.Expect("User answered: yes")
	d.AwaitNoDaemon()
}

func TestMakeInstallEndsInAnAnsweredRing(t *testing.T) {
	d := desk.New(t)
	// The programs are built already, so only the install step runs.
	desk.Must(t, os.Symlink(d.Bin, d.Project+"/bin"))
	prefix := d.Home + "/my tools"
	makeTarget := func(target string) {
		d.Run("make", "-f", desk.Repo(t)+"/packaging/packaging.mk", "--old-file=build", target, "PREFIX="+prefix)
	}

	makeTarget("install")
	ringInstalled(d, prefix+"/bin/ring-mcp")

	running := d.Connect(d.Command(prefix+"/bin/ring-mcp"), "claude-code")
	makeTarget("install")
	running.Request("ping", desk.Args{}).Reply()
	if help := d.Run(prefix+"/bin/ring-mcp-setup", "--help"); !strings.Contains(help, "--dry-run") {
		t.Errorf("ring-mcp-setup is not setup:\n%s", help)
	}

	makeTarget("uninstall")
	if left, _ := filepath.Glob(prefix + "/bin/*"); len(left) > 0 {
		t.Errorf("make uninstall left %q", left)
	}
	if config, _ := os.ReadFile(d.Home + "/.claude.json"); strings.Contains(string(config), prefix) {
		t.Errorf("make uninstall left the entry:\n%s", config)
	}
}

// packForNpm packs this machine's programs as a release would, and returns the tarballs.
func packForNpm(d *desk.Desk) []string {
	d.T.Helper()
	repo, dist := desk.Repo(d.T), d.T.TempDir()
	artifact := func(name string) desk.Args {
		return desk.Args{"type": "Binary", "name": name, "path": d.Bin + "/" + name, "goos": runtime.GOOS, "goarch": runtime.GOARCH}
	}
	for name, content := range map[string]any{
		"metadata.json":  desk.Args{"version": "1.2.3"},
		"artifacts.json": []any{artifact("ring-mcp"), artifact("ring-mcp-ui"), artifact("ring-mcp-phone")},
	} {
		data, err := json.Marshal(content)
		desk.Must(d.T, err)
		desk.Must(d.T, os.WriteFile(dist+"/"+name, data, 0o600))
	}
	d.Run("node", repo+"/npm/pack.js", dist, repo+"/LICENSE")
	tarballs, err := filepath.Glob(dist + "/*.tgz")
	desk.Must(d.T, err)
	return tarballs
}

func TestNpmLauncher(t *testing.T) {
	d := desk.New(t)
	d.Setenv("npm_config_update_notifier=false", "npm_config_offline=true")
	d.Run("npm", append([]string{"install", "--prefix=.", "--ignore-scripts", "--no-audit"}, packForNpm(d)...)...)
	modules := d.Project + "/node_modules"
	launcher := modules + "/.bin/ring-mcp"

	if code := d.Start(d.Command(launcher, "--no-such-flag")).ExitCode(); code != 1 {
		t.Errorf("a bad flag exits with %d, want the program's own 1", code)
	}

	client := d.Connect(d.Command(launcher), "claude-code")
	client.Ring(desk.Args{"title": "Launched", "message": "Does a signal get through?"})
	d.AwaitTabs(1)
	desk.Must(t, client.Cmd.Process.Signal(syscall.SIGTERM))
	d.Await("the launcher and its server to end", func() bool { return client.Exited() && len(d.Processes("ring-mcp")) == 0 })
	d.AwaitNoDaemon()

	d.Run(modules + "/ring-mcp-setup/ring-mcp-setup.js")
	desk.Must(t, os.RemoveAll(modules+"/@ring-mcp"))
	ringInstalled(d, d.Home)

	broken := d.Start(d.Command(launcher))
	if code := broken.ExitCode(); code != 1 || !strings.Contains(broken.Err.String(), "--include=optional") {
		t.Errorf("without its platform package the launcher exits with %d and says %q, want 1 and the remedy", code, &broken.Err)
	}
}
