package terminals

import (
	"slices"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// A lineage is a running process and its ancestors, nearest first.
type lineage []process.Status

// IDs notes the way back from a process. It is nil if nothing can be read of it.
func IDs(asker process.ID) *ring.TerminalIDs {
	var ids ring.TerminalIDs
	for _, p := range lineage(asker.Lineage()).pastSharedServer() {
		if p.ID > 1 && len(ids.Processes) < ring.MaxProcesses { // the first process starts everything
			ids.Processes = append(ids.Processes, ring.Process{ID: uint32(p.ID), Started: p.Started})
		}
	}
	if len(ids.Processes) == 0 {
		return nil
	}
	return &ids
}

// running returns those of the processes that have not ended.
func running(ids *ring.TerminalIDs) (l lineage) {
	if ids == nil {
		return nil
	}
	for _, p := range ids.Processes {
		if status, ok := process.ID(p.ID).Status(); ok && status.Started == p.Started {
			l = append(l, status)
		}
	}
	return l
}

// A host is a program that has a terminal inside it, with what runs there.
type host struct {
	process.Status
	program
	inside lineage
}

func (l lineage) host(i int) host { return host{l[i], programOf(l[i]), l[:i]} }

// isOutermost reports whether the process is a known program's, and its parent is not the same program's.
func (l lineage) isOutermost(i int) bool {
	title := programOf(l[i]).title
	return title != "" && (i+1 == len(l) || programOf(l[i+1]).title != title)
}

// variable returns what the host has told the programs inside it. The outermost
// of them is asked first: a client further in may have stripped it.
func (h host) variable(name string) string {
	for _, p := range slices.Backward(h.inside) {
		if value := p.ID.Getenv(name); value != "" {
			return value
		}
	}
	return ""
}
