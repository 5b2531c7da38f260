//go:build linux && desktop

package e2e

// The keys that decide a prompt in the window. Each helper takes the keyboard
// first, and expects the prompt to be the only tab.

func (c claude) allow() {
	c.T.Helper()
	c.pick()
	c.Key("1", "Return")
}

func (c claude) allowWithNote(note string) {
	c.T.Helper()
	c.pick()
	c.Key("1")
	for range shownRequests(c.Desk, 1)[0].Options {
		c.Key("Down")
	}
	c.Type(note)
	c.Key("Return")
}

func (c claude) deny() {
	c.T.Helper()
	c.pick()
	c.Key("2", "Return")
}

func (c claude) denyWithNote(note string) {
	c.T.Helper()
	c.pick()
	c.Type(note)
	c.Key("Return")
}

// grant takes the first lasting grant.
func (c claude) grant() {
	c.T.Helper()
	c.pick()
	c.Key("3", "Return")
}

// approve takes a plan, without a lasting grant.
func (c claude) approve() {
	c.T.Helper()
	c.allow()
}

// dismiss closes a notice, or leaves a prompt to its terminal.
func (c claude) dismiss() {
	c.T.Helper()
	c.pick()
	c.Key("Escape")
}

// tryToAllow presses the keys that allow on a prompt that only its terminal can allow, and then leaves it there.
func (c claude) tryToAllow() {
	c.T.Helper()
	c.allow()
}

// pick gives a lone permission tab the keyboard, which it never takes itself.
func (c claude) pick() {
	c.T.Helper()
	c.AwaitTabs(1)
	c.Run("xdotool", "windowactivate", c.Window())
	c.AwaitReady(1)
	c.Key("Tab")
	c.PassGuard()
}
