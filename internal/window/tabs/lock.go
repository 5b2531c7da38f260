package tabs

// A lock keeps keys from the active tab until the person turns to it. Unlike the
// guard, it never runs out.
type lock struct {
	// onTab is for a permission request that came to the front by itself, and for
	// a tab whose terminal is being brought forward.
	onTab bool
	// sawText means that words were typed at that request. They were meant for
	// another program, and a Tab after them may be too.
	sawText bool
	// onWindow is for a window that may have been given the keyboard without asking.
	onWindow bool
}

func (l *lock) setOnTab(on bool) {
	l.onTab = on
	l.sawText = l.sawText && on
}

// MayTakeKeyboard is for a window that cannot decline the focus, before its first
// frame. The person may not have seen it, so it is locked until they turn to it.
func (m *Model) MayTakeKeyboard() { m.lock.onWindow = true }

// Locked reports whether the active tab takes no keys until the person turns to it.
func (m *Model) Locked() bool { return m.lock.onTab || m.lock.onWindow }

// NeedsShortcut reports whether the person may be typing for another program.
// No key but the shortcut then unlocks the tab, and no other may act.
func (m *Model) NeedsShortcut() bool { return m.lock.onWindow || m.lock.sawText }

// noteLockedText leaves out picks: nobody completes a lone digit with Tab.
func (m *Model) noteLockedText(text string, digit rune) {
	if !m.lock.onTab || m.IsGoingTo() || text == "" {
		return
	}
	if _, isPick := m.active.optionFor(text, digit); !isPick {
		m.lock.sawText = true
	}
}
