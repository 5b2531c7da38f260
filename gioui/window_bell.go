package gioui

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/internal/sys/idle"
	"github.com/ring-mcp/ring-mcp/sound"
)

// leftDesktop is how long with no input means that the person may not have heard the last chime.
const leftDesktop = 30 * time.Second

// A bell follows what the daemon says is to be heard.
type bell struct {
	state surface.BellState
	chime sound.Chime
	// looked tells whether the person is away from the desktop. It is nil unless a chime waits for that.
	looked chan bool
}

func (b *bell) take(state surface.BellState) {
	if state == b.state {
		return
	}
	*b = bell{state: state}
	switch {
	case !state.Ringing:
	case state.Urgency == ring.Blocked:
		b.chime = sound.Loud
	case state.Urgency == ring.Finished:
		b.chime = sound.Soft
	default:
		b.looked = make(chan bool, 1)
		go func(looked chan<- bool) {
			quiet, isKnown := idle.Time()
			looked <- !isKnown || quiet >= leftDesktop
		}(b.looked)
	}
}

func (b *bell) lookedFor(isAway bool) {
	if isAway {
		b.chime = sound.Soft
	}
}
