package daemon

import (
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// readChoices takes in the settings, and a snooze or mute that was saved without
// this daemon. A file that has gone, or that could not be replaced, changes nothing.
func (d *daemon) readChoices(now time.Time) {
	d.choices = d.host.Choices()
	d.phone.paired = d.host.IsPaired()
	d.board.SetQuietHours(d.choices.QuietHours)
	for _, kind := range []config.PauseKind{config.Snooze, config.Mute} {
		if pause := d.host.LastPause(kind); pause != d.saved[kind] && pause != (ring.Pause{}) {
			d.saved[kind] = pause
			d.applyPause(kind, pause, now)
		}
	}
}

// pause starts or ends a snooze or a mute, for this daemon and later ones.
func (d *daemon) pause(kind config.PauseKind, pause ring.Pause, now time.Time) {
	d.applyPause(kind, pause, now)
	d.host.SavePause(kind, pause)
}

func (d *daemon) applyPause(kind config.PauseKind, pause ring.Pause, now time.Time) {
	if kind == config.Snooze {
		d.board.SetSnooze(pause, now)
	} else {
		d.board.SetMute(pause, now)
	}
}
