//go:build linux && desktop

package e2e

// The keys that decide a prompt in the window. Each helper expects the prompt to be the only tab.

func (c claude) allow()   { c.decide("", "ctrl+Return") }
func (c claude) deny()    { c.decide("", "alt+d") }
func (c claude) approve() { c.decide("", "alt+a") }

// dismiss closes a notice, or leaves a prompt to its terminal.
func (c claude) dismiss() { c.decide("", "Escape") }

func (c claude) allowWithNote(note string) { c.decide(note, "ctrl+Return", "alt+a") }
func (c claude) denyWithNote(note string)  { c.decide(note, "Return") }

// grant takes the first lasting grant.
func (c claude) grant() {
	c.decide("", "alt+s")
	c.PassGuard()
	c.Key("alt+s")
}

// tryToAllow presses the keys that allow on a prompt that only its terminal can allow, and then leaves it there.
func (c claude) tryToAllow() { c.decide("", "ctrl+Return", "alt+a", "Escape") }

func (c claude) decide(note string, keys ...string) {
	c.T.Helper()
	c.AwaitReady(1)
	c.Type(note)
	c.Key(keys...)
}
