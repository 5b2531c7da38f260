package process

import (
	"strings"
	"time"
)

// maxLineage is far more than lie between an agent and its terminal.
const maxLineage = 32

// A Status is what the system tells anyone about a process.
type Status struct {
	ID, Parent ID
	// Started is in the system's own unit. With the ID, which may be used again, it names one process.
	Started uint64
	// Name is the program's, in lower case. Linux cuts it at 15 bytes, and macOS at 16.
	Name string
	// TTY is the device of its controlling terminal, on macOS only.
	TTY string
}

// StartedApart is the time between the starts of two processes.
func (s Status) StartedApart(other Status) time.Duration {
	return time.Duration(max(s.Started, other.Started)-min(s.Started, other.Started)) * startUnit
}

// Lineage lists the process and its ancestors, nearest first.
func (id ID) Lineage() (lineage []Status) {
	for id > 0 && len(lineage) < maxLineage {
		status, ok := id.Status()
		// Windows goes on naming a parent that has ended, whose id may be another's by now.
		if !ok || len(lineage) > 0 && status.Started > lineage[len(lineage)-1].Started {
			break
		}
		lineage = append(lineage, status)
		id = status.Parent
	}
	return lineage
}

// Getenv returns a variable that the process was started with.
func (id ID) Getenv(name string) string {
	for _, variable := range id.Environ() {
		if value, ok := strings.CutPrefix(variable, name+"="); ok {
			return value
		}
	}
	return ""
}
