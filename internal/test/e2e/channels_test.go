//go:build linux && channels

// These tests install what `make dist` built. `make test-channels` runs them.

package e2e

import (
	"encoding/json"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func distFiles(t *testing.T, pattern string) []string {
	t.Helper()
	files, _ := filepath.Glob(desk.Repo(t) + "/dist/" + pattern)
	if len(files) == 0 {
		t.Fatalf("dist/ has no %s: run make dist", pattern)
	}
	return files
}

// serveNpmPackages publishes dist/ to a registry that knows nothing else, and points npm at it.
func serveNpmPackages(d *desk.Desk) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	desk.Must(d.T, err)
	address := listener.Addr().String()
	desk.Must(d.T, listener.Close())

	config := "storage: storage\nmax_body_size: 100mb\npackages: {'**': {access: $all, publish: $all}}\n"
	desk.Must(d.T, os.WriteFile(d.Root+"/verdaccio.yaml", []byte(config), 0o600))
	repo := desk.Repo(d.T)
	registry := d.Start(d.Command(repo+"/tools/verdaccio/node_modules/.bin/verdaccio", "--config", d.Root+"/verdaccio.yaml", "--listen", address))
	d.Await("verdaccio", func() bool { return strings.Contains(registry.Out.String(), "http address") })

	npmrc := fmt.Sprintf("registry=http://%s/\n//%[1]s/:_authToken=anyone\nprefix=%s/npm\nignore-scripts=true\naudit=false\n", address, d.Home)
	desk.Must(d.T, os.WriteFile(d.Home+"/.npmrc", []byte(npmrc), 0o600))
	d.Run("env", "-C", repo, "npm/publish.sh", "--tag", "latest")
	if again := d.Run("env", "-C", repo, "npm/publish.sh", "--tag", "latest"); strings.Contains(again, "+ ") {
		d.T.Errorf("a second run published again:\n%s", again)
	}
}

func TestChannelNpx(t *testing.T) {
	d := desk.New(t)
	serveNpmPackages(d)
	t.Log(d.Run("npx", "--yes", "ring-mcp-setup"))
	desk.Must(t, os.RemoveAll(d.Home+"/.npm"))
	ringInstalled(d, d.Home)
}

func TestChannelNpmGlobal(t *testing.T) {
	d := desk.New(t)
	serveNpmPackages(d)
	d.Run("npm", "install", "--global", "ring-mcp")
	if got, _ := filepath.Glob(d.Home + "/npm/lib/node_modules/ring-mcp/node_modules/@ring-mcp/*"); len(got) != 1 {
		t.Errorf("npm installed %q, want this platform's package alone", got)
	}
	d.Run(d.Home + "/npm/bin/ring-mcp-setup")
	ringInstalled(d, d.Home)
}

// A bare Debian shows whether the package's dependencies are enough.
func TestChannelDeb(t *testing.T) {
	d := desk.New(t)
	root, deb := t.TempDir(), distFiles(t, "*_"+runtime.GOARCH+".deb")[0]
	bootstrap := exec.Command(desk.Repo(t)+"/scripts/debian-root.sh", "--variant=apt", "--customize-hook=upload "+deb+" /ring.deb",
		`--customize-hook=chroot "$1" apt-get install -y --no-install-recommends /ring.deb`, "bookworm", root)
	if out, err := bootstrap.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	const enter = `for dir in /proc /dev /tmp "$HOME/.."; do mkdir -p "$0$dir" && mount --rbind "$dir" "$0$dir"; done && exec chroot "$0" "$@"`
	inside := func(program string) []string { return []string{"--mount", "sh", "-c", enter, root, program} }

	d.Run("unshare", inside("/usr/bin/ring-mcp-setup")...)
	server := installedServer(d, d.Home+"/.claude.json")
	if server != "/usr/bin/ring-mcp" {
		t.Fatalf("setup registered %q", server)
	}
	answerOneRing(d, d.Command("unshare", inside(server)...))
}

func TestChannelClone(t *testing.T) {
	d := desk.New(t)
	// A scratch home must not mean fetching and compiling every dependency again.
	var goEnv map[string]string
	out, err := exec.Command("go", "env", "-json", "GOCACHE", "GOMODCACHE", "GOPROXY").Output()
	desk.Must(t, err)
	desk.Must(t, json.Unmarshal(out, &goEnv))
	for name, value := range goEnv {
		d.Setenv(name + "=" + value)
	}
	d.Run("git", "config", "--global", "safe.directory", "*")
	d.Run("git", "clone", "file://"+desk.Repo(t), "clone")
	d.Run("make", "-C", "clone", "install")
	desk.Must(t, os.RemoveAll(d.Project+"/clone"))
	ringInstalled(d, d.Home+"/.local/bin/ring-mcp")
}

func TestChannelArchive(t *testing.T) {
	d := desk.New(t)
	d.Run("tar", "-xf", distFiles(t, "*_linux_"+runtime.GOARCH+".tar.gz")[0])
	d.Run(d.Project + "/ring-mcp-setup")
	ringInstalled(d, d.Project+"/ring-mcp")
}

func TestChannelWindows(t *testing.T) {
	d := desk.New(t)
	d.Setenv("WINEDEBUG=-all", "WINEDLLOVERRIDES=mscoree,mshtml=")
	d.Run("unzip", distFiles(t, "*_windows_amd64.zip")[0])
	d.Start(d.Command("wine", "wineboot", "--init")).ExitCode()
	d.Run("x86_64-w64-mingw32-gcc", "-shared", "-o", d.Home+"/.wine/drive_c/windows/system32/bcryptprimitives.dll",
		desk.Repo(t)+"/internal/test/e2e/testdata/wine/bcryptprimitives.c")

	setup := d.Start(d.Command("wine", "ring-mcp-setup.exe"))
	if code := setup.ExitCode(); code != 0 {
		t.Fatalf("setup exits with %d: %s%s", code, &setup.Out, &setup.Err)
	}
	configs, _ := filepath.Glob(d.Home + "/.wine/drive_c/users/*/.claude.json")
	if len(configs) != 1 {
		t.Fatalf("setup wrote %q, and said: %s", configs, &setup.Out)
	}
	client := d.Connect(d.Command("wine", installedServer(d, configs[0])), "claude-code")
	// Wine 8 lacks calls that Gio needs, so there the fallback may beat the timeout.
	result := client.Ring(desk.Args{"title": "Wine", "message": "Hello", "timeoutMs": 1000}).Text()
	if !strings.Contains(result, "auto-dismissed after 1000ms") && !strings.Contains(result, "could not show its window") {
		t.Errorf("the call ended with %q", result)
	}
}

func TestChannelFilesAreSound(t *testing.T) {
	d := desk.Headless(t)
	d.Run("env", "-C", desk.Repo(t)+"/dist", "sha256sum", "--check", "checksums.txt")
	t.Log(d.Run("lintian", append([]string{"--fail-on", "error"}, distFiles(t, "*.deb")...)...))

	for _, ui := range distFiles(t, "ui-linux_*/ring-mcp-ui") {
		required := d.Run("rpm", "--query", "--requires", "--package", distFiles(t, "*.rpm")[0])
		for _, needed := range regexp.MustCompile(`Shared library: \[(.*)\]`).FindAllStringSubmatch(d.Run("readelf", "--dynamic", ui), -1) {
			inGlibc := slices.Contains([]string{"libm.so.6", "libresolv.so.2"}, needed[1])
			if !inGlibc && !strings.Contains(required, needed[1]+"(") {
				t.Errorf("%s needs %s, which the rpm does not require", ui, needed[1])
			}
		}
		if newer := regexp.MustCompile(`GLIBC_2\.(3[5-9]|[4-9]\d)`).FindString(d.Run("readelf", "--version-info", ui)); newer != "" {
			t.Errorf("%s needs %s, but the packages ask for 2.34: build on Debian 12", ui, newer)
		}
	}
}
