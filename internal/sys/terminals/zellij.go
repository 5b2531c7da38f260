package terminals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

type zellijPane struct {
	host
	// socket is FOLDER/VERSION/SESSION.
	socket string
}

func findZellijPane(_ context.Context, h host) (pane, error) {
	sockets := h.ID.Sockets()
	if len(sockets) == 0 || !filepath.IsAbs(sockets[0]) {
		return nil, errors.New("zellij's socket was not found")
	}
	return zellijPane{h, sockets[0]}, nil
}

func (p zellijPane) name() string { return filepath.Base(p.socket) }

// clients has to guess, since zellij does not tell their processes. First come
// those that name the session, and then the one that started the server.
func (p zellijPane) clients(context.Context) (ids []process.ID, err error) {
	distance := map[process.ID]uint64{}
	for _, id := range process.All() {
		status, _ := id.Status()
		if status.Name != "zellij" || slices.Contains(id.Args(), "--server") {
			continue
		}
		ids = append(ids, id)
		if !slices.Contains(id.Args(), p.name()) {
			distance[id] = 1 + max(status.Started, p.Started) - min(status.Started, p.Started)
		}
	}
	if len(ids) == 0 {
		return nil, fmt.Errorf("no terminal shows the zellij session %q. Attach one to it", p.name())
	}
	slices.SortFunc(ids, func(a, b process.ID) int { return cmp.Compare(distance[a], distance[b]) })
	return ids, nil
}

func (p zellijPane) show(ctx context.Context, _ process.ID) error {
	id, err := p.number("ZELLIJ_PANE_ID", "")
	if err != nil {
		return err
	}
	zellij, err := p.command("zellij")
	if err != nil {
		return err
	}
	zellij.env = []string{"ZELLIJ_SOCKET_DIR=" + filepath.Dir(filepath.Dir(p.socket))}
	_, err = zellij.run(ctx, "--session="+p.name(), "action", "focus-pane-id", fmt.Sprint("terminal_", id))
	switch {
	case err == nil || strings.Contains(err.Error(), "already focused"):
		return nil
	case strings.Contains(err.Error(), "focus-pane-id"):
		return errors.New("picking a pane needs zellij 0.44.1 or later")
	}
	return err
}
