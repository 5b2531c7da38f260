package ipc

import (
	"os"
	"path/filepath"
	"strings"
)

func (s *Spool) lockPath(folder, name string) string {
	return filepath.Join(s.Dir, folder, name+".lock")
}

// IsAlive reports whether the owner with that name holds its lock.
func (s *Spool) IsAlive(owner string) bool { return isID(owner) && isHeld(s.lockPath(owners, owner)) }

// An Owner keeps the rings that name it alive, until Close or its process's death.
type Owner struct {
	Name  string
	spool *Spool
	lock  lock
}

// NewOwner returns an owner that has yet to Hold its lock.
func (s *Spool) NewOwner() *Owner { return s.newOwner(owners) }

// NewSurface returns an owner whose lock tells a new daemon to wait for this
// process to connect.
func (s *Spool) NewSurface() *Owner { return s.newOwner(surfaces) }

func (s *Spool) newOwner(folder string) *Owner {
	name := NewID()
	return &Owner{Name: name, spool: s, lock: lock{path: s.lockPath(folder, name)}}
}

// Surfaces names the surfaces that are alive, and clears away the locks of the others.
func (s *Spool) Surfaces() (names []string) {
	entries, _ := os.ReadDir(s.path(surfaces)) // a missing folder holds no locks
	for _, entry := range entries {
		name := strings.TrimSuffix(entry.Name(), ".lock")
		if path := s.lockPath(surfaces, name); isHeld(path) {
			names = append(names, name)
		} else if isID(name) {
			_ = os.Remove(path)
		}
	}
	return names
}

// Hold takes the lock, unless it is held and intact.
func (o *Owner) Hold() error { return o.spool.create(o.lock.take) }

// Close releases the lock, which ends the owner's rings.
func (o *Owner) Close() {
	o.lock.release()
	_ = os.Remove(o.lock.path)
	o.spool.remove(o.Name, owners)
}
