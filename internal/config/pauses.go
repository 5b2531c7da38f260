package config

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A PauseKind is one of the two things that the person can pause.
type PauseKind string

// A snooze puts rings away, and a mute silences the bell.
const (
	Snooze PauseKind = "snooze"
	Mute   PauseKind = "mute"
)

// Last is the last pause of this kind, or zero if none is known.
func (k PauseKind) Last() (pause ring.Pause) {
	loadState(string(k), &pause)
	return pause
}

// Holds reports whether a pause of this kind is on.
func (k PauseKind) Holds() bool { return k.Last().Holds(time.Now()) }

// Save keeps a pause for every later daemon.
func (k PauseKind) Save(pause ring.Pause) error { return saveState(string(k), pause) }
