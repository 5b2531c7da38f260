package gioui

import (
	"time"

	"gioui.org/io/key"
	"gioui.org/layout"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// pauseKey handles Ctrl+L and Ctrl+M, which with Shift open their menus. It
// reports whether e was one of them.
func (v *View) pauseKey(e key.Event) bool {
	modifier := e.Modifiers &^ key.ModShift
	opensMenu := e.Modifiers.Contain(key.ModShift)
	switch {
	case e.Name != "L" && e.Name != "M", modifier != key.ModCtrl && modifier != key.ModCommand:
		return false
	case e.Name == "L" && opensMenu:
		v.openMenuAt(target{kind: onLater}, v.laterItems())
	case e.Name == "L" && v.model.StopsKeys(v.now): // terminals and browsers use this key too
	case e.Name == "L":
		v.model.Snooze(ring.UsualSnooze, v.now)
	case opensMenu:
		v.openMenuAt(target{kind: onSound}, v.soundItems())
	default:
		v.model.ToggleMute(v.now)
	}
	return true
}

func (v *View) laterItems() []menuItem {
	snooze := func(length time.Duration) func(layout.Context) {
		return func(gtx layout.Context) { v.model.Snooze(length, gtx.Now) }
	}
	return []menuItem{
		{label: "10 minutes", key: shortcutName("L"), act: snooze(ring.UsualSnooze)},
		{label: "30 minutes", act: snooze(30 * time.Minute)},
		{label: "1 hour", act: snooze(time.Hour)},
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
