package ipc

import (
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	// responseLife is how long an outcome waits for someone to collect it.
	responseLife = 24 * time.Hour
	// tempLife spares a temp file being written, or a lock being taken.
	tempLife = 10 * time.Second
)

// sweep deletes what dead processes, and the time before a reboot, left behind.
func (in *Inbox) sweep() {
	boot := bootTime()
	for _, folder := range []string{tabs, texts, requests, responses, collected, uncollected, waiters, owners} {
		entries, _ := os.ReadDir(in.spool.path(folder)) // a missing folder needs no sweeping
		for _, dirEntry := range entries {
			info, err := dirEntry.Info()
			if err != nil {
				continue
			}
			extension, age := filepath.Ext(info.Name()), time.Since(info.ModTime())
			name := strings.TrimSuffix(info.Name(), extension)
			var stale bool
			switch {
			case extension == ".tmp" && strings.HasPrefix(name, "."):
				stale = age > tempLife
			case folder == owners:
				stale = age > tempLife && isID(name) && !in.spool.IsAlive(name)
			case extension != ".json":
			case folder == texts:
				stale = !in.spool.has(tabs, name)
			case folder == waiters:
				stale = age > tempLife && in.spool.Look(name).IsUnknown()
			case folder == responses || folder == collected || folder == uncollected:
				stale = age > responseLife
			default:
				// A lock is the better judge where there is one: no clock change can fool it.
				stale = info.ModTime().Before(boot) && !in.spool.IsOwned(name)
				if stale && folder == tabs && in.withdrawTab(name) {
					continue
				}
			}
			if stale {
				_ = os.Remove(filepath.Join(in.spool.path(folder), info.Name()))
			}
		}
	}
}

// withdrawTab opens a ring only to end it, so that its draft reaches the history.
func (in *Inbox) withdrawTab(id string) bool {
	tab, err := in.spool.readTab(id)
	if err != nil {
		return false
	}
	e := &entry{request: tab.Request, tabFile: &tab}
	in.open[id] = e
	in.setStatus(id, e, Arrived)
	in.setStatus(id, e, Withdrawn)
	return true
}
