// Package terminal is the surface of `list` and `answer`. It prints plain
// lines, which suit SSH, screen readers and scripts.
package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/sys/terminals"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// List returns the open rings, oldest first.
func List(ctx context.Context) ([]*Ring, error) {
	spool, err := ipc.Open()
	if err != nil || !spool.HasRings() {
		return []*Ring{}, err
	}
	daemon := connect(spool, false)
	defer daemon.Close()
	rings, err := openRings(ctx, daemon)
	nameTerminals(ctx, rings...)
	return rings, err
}

// nameTerminals gives up soon on a multiplexer that does not answer: the name is then only "tmux".
func nameTerminals(ctx context.Context, rings ...*Ring) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	names := map[string]string{} // most rings share a terminal, and tmux is slow to ask
	for _, r := range rings {
		key := fmt.Sprint(r.Origin.Terminal)
		if _, isKnown := names[key]; !isKnown {
			names[key] = terminals.Name(ctx, r.Origin.Terminal)
		}
		r.terminal = names[key]
	}
}

// Submit answers or dismisses one ring, without showing it.
func Submit(ctx context.Context, id string, outcome ring.Outcome) error {
	spool, err := ipc.Open()
	if err != nil {
		return err
	}
	daemon := connect(spool, false)
	defer daemon.Close()
	rings, err := openRings(ctx, daemon)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(rings, func(r *Ring) bool { return r.ID == id })
	if i < 0 {
		return submitUnseen(daemon, id, outcome)
	}
	if slices.ContainsFunc(outcome.Selected, rings[i].Allows) {
		return errors.New("no flag can allow a permission prompt: run `ring-mcp answer` to read it and decide, or pass --option Deny")
	}
	outcome.Selected = rings[i].inListOrder(outcome.Selected)
	return daemon.Submit(id, outcome)
}

// submitUnseen has the daemon say what became of the ring, and keep the text.
// It sends no answer, in case a ring by that name has just opened.
func submitUnseen(daemon *surface.Client, id string, outcome ring.Outcome) error {
	err := daemon.Submit(id, ring.Outcome{Status: ring.Late, Draft: outcome.Draft})
	ending := "" // unknown for a mistyped id, whose ring may well be open
	if errors.Is(err, ring.ErrLate) {
		ending = strings.TrimPrefix(err.Error(), ring.ErrLate.Error())
	}
	return fmt.Errorf("no open ring has the id %q%s. See `ring-mcp list` for the whole ids", ring.Shorten(id, 60), ending)
}

func connect(spool *ipc.Spool, watch bool) *surface.Client {
	return surface.Connect(spool, surface.Identity{Surface: ring.Terminal, Display: config.Display(), Watches: watch})
}

// openRings waits for the daemon's first update.
func openRings(ctx context.Context, daemon *surface.Client) ([]*Ring, error) {
	select {
	case <-daemon.Updated():
	case <-daemon.Done():
		return nil, daemon.Err()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	rings := []*Ring{}
	for _, change := range daemon.Take().Changes {
		rings = apply(rings, change)
	}
	return rings, nil
}

// apply takes a change into a list of rings.
func apply(rings []*Ring, change ring.Change) []*Ring {
	i := slices.IndexFunc(rings, func(r *Ring) bool { return r.ID == change.ID })
	switch {
	case i < 0 && change.Kind == ring.Opened:
		return append(rings, &Ring{ID: change.ID, Request: change.Request, State: change.State})
	case i < 0:
	case change.Kind == ring.Closed:
		rings[i].why = change.Why
		return slices.Delete(rings, i, i+1)
	default:
		rings[i].State = change.State
	}
	return rings
}

// inListOrder sorts picks as the window does. Any that is no option comes first.
func (r *Ring) inListOrder(picks []string) []string {
	return slices.SortedStableFunc(slices.Values(picks), func(a, b string) int {
		return cmp.Compare(slices.Index(r.Options, a), slices.Index(r.Options, b))
	})
}
