package gioui

import (
	"time"

	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func (v *View) snooze(length time.Duration) func(layout.Context) {
	return func(gtx layout.Context) { v.model.Snooze(length, gtx.Now) }
}

func (v *View) putAway(length time.Duration) func(layout.Context) {
	return func(gtx layout.Context) { v.model.PutAway(length, gtx.Now) }
}

func (v *View) laterItems() []menuItem {
	return []menuItem{
		{label: "10 minutes", key: shortcutName("L"), act: v.snooze(ring.UsualSnooze)},
		{label: "30 minutes", act: v.snooze(30 * time.Minute)},
		{label: "1 hour", act: v.snooze(time.Hour)},
		{label: "Only this ring, 10 minutes", act: v.putAway(ring.UsualSnooze)},
		{label: "Only this ring, 1 hour", act: v.putAway(time.Hour)},
		{label: "ring-mcp show brings rings back", isDisabled: true},
	}
}

func (v *View) soundItems() []menuItem {
	mute := func(length time.Duration) func(layout.Context) {
		return func(gtx layout.Context) { v.model.Mute(length, gtx.Now) }
	}
	first := menuItem{label: "Unmute", key: shortcutName("M"), act: mute(0)}
	if !v.model.Silence.IsMuted(v.now) {
		first.label = "Mute for now"
		first.act = func(gtx layout.Context) { v.model.MuteForNow(gtx.Now) }
	}
	items := []menuItem{
		first,
		{label: "Mute for 30 minutes", act: mute(30 * time.Minute)},
		{label: "Mute for 1 hour", act: mute(time.Hour)},
		{label: "Mute for 8 hours", act: mute(8 * time.Hour)},
	}
	if end := v.model.Silence.QuietUntil; !end.IsZero() {
		items = append(items, menuItem{label: "Quiet hours end at " + end.Local().Format("15:04"), isDisabled: true})
	}
	return items
}
