package terminals

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// A tmuxPane has one link for each session that holds its window.
type tmuxPane struct {
	command
	socket   string
	links    []tmuxLink
	attached map[process.ID]tmuxClient
}

type tmuxClient struct{ name, sessionID string }

type tmuxLink struct {
	sessionID, target string
	session, window   string // as the status line has them
}

// connectTmux needs no variable: the socket is the server's own.
func connectTmux(h host) (*tmuxPane, error) {
	tmux, err := h.command("tmux")
	if err != nil {
		return nil, err
	}
	sockets := h.ID.Sockets()
	if len(sockets) == 0 || !filepath.IsAbs(sockets[0]) {
		return nil, errors.New("tmux's socket was not found")
	}
	return &tmuxPane{command: tmux, socket: sockets[0], attached: map[process.ID]tmuxClient{}}, nil
}

// holds reports whether a pane's process is the asker's ancestor.
func (h host) holds(pid string) bool {
	return slices.ContainsFunc(h.inside, func(inside process.Status) bool { return fmt.Sprint(inside.ID) == pid })
}

func findTmuxPane(ctx context.Context, h host) (pane, error) {
	p, err := connectTmux(h)
	if err != nil {
		return nil, err
	}
	// A window's name is worth showing only if someone chose it.
	rows, err := p.list(ctx, []string{"list-panes", "-a"}, "#{pane_pid}", "#{session_id}", "#{session_id}:#{window_id}.#{pane_id}",
		"#{session_name}", "#{window_index}#{?automatic-rename,, #{window_name}}")
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		if h.holds(row[0]) {
			p.links = append(p.links, tmuxLink{row[1], row[2], row[3], row[4]})
		}
	}
	if len(p.links) == 0 {
		return nil, errors.New("its tmux pane has closed")
	}
	return p, nil
}

// tmux keeps tabs and letters outside ASCII in its output only with -u.
func (p *tmuxPane) tmux(ctx context.Context, args ...string) (string, error) {
	return p.run(ctx, append([]string{"-u", "-S", p.socket}, args...)...)
}

func (p *tmuxPane) list(ctx context.Context, args []string, columns ...string) (rows [][]string, err error) {
	out, err := p.tmux(ctx, append(args, "-F", strings.Join(columns, "\t"))...)
	for line := range strings.Lines(out) {
		if row := strings.SplitN(strings.TrimSuffix(line, "\n"), "\t", len(columns)); len(row) == len(columns) {
			rows = append(rows, row)
		}
	}
	return rows, err
}

func (p *tmuxPane) name() string { return p.links[0].session + ":" + p.links[0].window }

// linkIn returns the index of the link in a session, or -1.
func (p *tmuxPane) linkIn(sessionID string) int {
	return slices.IndexFunc(p.links, func(l tmuxLink) bool { return l.sessionID == sessionID })
}

// clients puts first those that are in the pane's session, and then those used last.
func (p *tmuxPane) clients(ctx context.Context) (ids []process.ID, err error) {
	const pid, session, activity, tty = 0, 1, 2, 3
	rows, err := p.list(ctx, []string{"list-clients"}, "#{client_pid}", "#{session_id}", "#{client_activity}", "#{client_name}")
	if err != nil {
		return nil, err
	}
	if len(rows) == 0 {
		return nil, fmt.Errorf("no terminal shows the tmux session %q. Attach one to it", p.links[0].session)
	}
	slices.SortStableFunc(rows, func(a, b []string) int {
		return cmp.Or(min(0, p.linkIn(b[session]))-min(0, p.linkIn(a[session])), cmp.Compare(b[activity], a[activity]))
	})
	for _, row := range rows {
		id, _ := strconv.Atoi(row[pid])
		ids = append(ids, process.ID(id))
		p.attached[process.ID(id)] = tmuxClient{row[tty], row[session]}
	}
	return ids, nil
}

func (p *tmuxPane) show(ctx context.Context, id process.ID) error {
	client := p.attached[id]
	_, err := p.tmux(ctx, "switch-client", "-c", client.name, "-t", p.links[max(0, p.linkIn(client.sessionID))].target)
	return err
}
