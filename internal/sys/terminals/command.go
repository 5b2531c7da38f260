package terminals

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// extraFolders are searched after PATH, which is short if an app on macOS started the window.
var extraFolders = []string{"/opt/homebrew/bin", "/usr/local/bin", "/Applications/WezTerm.app/Contents/MacOS"}

// A command is a host's own control program.
type command struct {
	path string
	env  []string
}

// command finds the named program on this process's PATH. It must lie beside the
// host's own: tmux, for one, runs whatever its server tells it to.
func (h host) command(name string) (command, error) {
	if h.ID.IsConfined() {
		return command{}, fmt.Errorf("%s runs in a sandbox or as another user, so Ring does not talk to it", h.title)
	}
	server := config.ResolveLinks(h.ID.Executable())
	for _, folder := range append(filepath.SplitList(os.Getenv("PATH")), extraFolders...) {
		path, err := exec.LookPath(filepath.Join(folder, name))
		if err == nil && filepath.IsAbs(path) && filepath.Dir(config.ResolveLinks(path)) == filepath.Dir(server) && strings.HasPrefix(filepath.Base(server), name) {
			return command{path: path}, nil
		}
	}
	return command{}, fmt.Errorf("the %s that is running is not on Ring's PATH", name)
}

func (c command) run(ctx context.Context, args ...string) (string, error) {
	return c.runWithin(ctx, replyLimit, args...)
}

func (c command) runWithin(ctx context.Context, limit time.Duration, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, c.path, args...)
	cmd.Env = append(os.Environ(), c.env...)
	cmd.Stderr = &stderr
	cmd.WaitDelay = 100 * time.Millisecond // tmux hands its output to the server, which may be stopped
	cmd.SysProcAttr = process.Detached()   // or Windows would open a console for it
	out, err := cmd.Output()
	name := filepath.Base(c.path)
	switch line, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n"); {
	case err == nil:
		return string(out), nil
	case ctx.Err() != nil:
		return "", fmt.Errorf("%s does not answer", name)
	default:
		return "", fmt.Errorf("%s failed (%s)", name, cmp.Or(ring.StripColors(line), err.Error()))
	}
}

// number reads a variable that names a tab or a pane, after its prefix.
func (h host) number(variable, prefix string) (uint64, error) {
	n, err := strconv.ParseUint(strings.TrimPrefix(h.variable(variable), prefix), 10, 31)
	if err != nil {
		return 0, h.tabUnknown()
	}
	return n, nil
}

func (h host) tabUnknown() error {
	if len(h.inside) == 0 {
		return fmt.Errorf("its tab in %s has closed", h.title)
	}
	return fmt.Errorf("%s does not tell which of its tabs asked", h.title)
}
