package tabs

import "time"

const (
	// GuardTime is how long a tab must have been in view, and a button have stood still, before it acts.
	GuardTime = 400 * time.Millisecond
	// noticeTime is how long a person may take to notice a change that they did not cause.
	noticeTime = 1500 * time.Millisecond
	// focusTime is how long the keyboard may take to arrive once the person has asked for it.
	focusTime = 2 * time.Second
)

// A Focus says where keys go.
type Focus int

// Where keys go.
const (
	Elsewhere Focus = iota
	// Unasked means that the keyboard fell to the window, as when another closed. Its keys are meant for some other program.
	Unasked
	// Leaving means that the window still has the keyboard, but the person is on their way to a terminal.
	Leaving
	Here
)

// An Act is what an input would do.
type Act int

// The acts. All but the last are keys.
const (
	Navigates Act = iota // changes the tab or the view, and no answer
	Edits
	Decides // may end a ring or put it away
	Clicks
)

// An Input is a key or a click, as far as consent is concerned.
type Input struct {
	Act Act
	// Repeats is set for a key that has not come up since its last press.
	Repeats bool
	// StillSince is when the target of a click came to its place.
	StillSince time.Time
}

// consent answers one question: may this input act now?
type consent struct {
	focus   Focus
	askedAt time.Time // for the keyboard, which has yet to arrive

	shownAt time.Time // when the tab in front came into view, or zero if it has not
	waitEnd time.Time // until then no key decides
	// While pause is set, keys until waitEnd are meant for a tab that has closed.
	// Each moves waitEnd that far ahead, so a burst of any length is dropped whole.
	pause time.Duration

	heldCounts bool      // the last press acted on this tab, so its repeats may too
	refusedAt  time.Time // a key that came too soon, if none has counted since
}

func (c *consent) admits(in Input, now time.Time) bool {
	if in.Act == Clicks {
		return !c.shownAt.IsZero() && now.Sub(latest(c.shownAt, in.StillSince)) >= GuardTime
	}
	if c.focus != Here {
		return false
	}
	if !c.waits(now) {
		c.pause = 0
	}
	runsOn := c.pause > 0 && in.Act != Navigates
	counts := !runsOn && (in.Act != Decides || !c.waits(now))
	if runsOn {
		c.waitFor(c.pause, now)
	}
	if in.Repeats {
		return counts && c.heldCounts && in.Act != Decides
	}
	c.heldCounts = counts
	c.refusedAt = time.Time{}
	if !counts {
		c.refusedAt = now
	}
	return counts
}

func (c *consent) waits(now time.Time) bool { return c.shownAt.IsZero() || now.Before(c.waitEnd) }

func (c *consent) waitFor(length time.Duration, now time.Time) {
	c.waitEnd = latest(c.waitEnd, now.Add(length))
}

// turn notes that the person has asked for the keyboard, so they are no longer typing for something else.
func (c *consent) turn(now time.Time) {
	c.askedAt = now
	if c.focus == Unasked || c.focus == Leaving {
		c.focus = Here
		c.heldCounts = false
	}
	c.waitEnd = c.shownAt.Add(max(GuardTime, c.pause))
	c.pause = 0
}

// leave notes that the person is going to a terminal.
func (c *consent) leave() {
	c.askedAt = time.Time{}
	if c.focus == Here {
		c.focus = Leaving
	}
}

// endLeaving is for when that has worked or failed. What they are typing for the terminal is dropped either way.
func (c *consent) endLeaving(arrived bool, now time.Time) {
	switch {
	case c.focus != Leaving:
	case arrived:
		c.focus = Unasked
	default:
		c.focus = Here
		c.dropKeys(GuardTime, now)
	}
}

func (c *consent) setFocus(has bool, now time.Time) {
	switch {
	case has && c.focus != Elsewhere:
		return
	case !has:
		c.focus = Elsewhere
	case now.Sub(c.askedAt) < focusTime:
		c.focus = Here
	default:
		c.focus = Unasked
	}
	c.heldCounts = false
}

// shown notes a frame.
func (c *consent) shown(now time.Time) {
	if c.shownAt.IsZero() {
		c.shownAt = now
		c.waitFor(max(GuardTime, c.pause), now)
	}
	if c.focus == Here { // not sooner: an earlier loss of the focus may have been waiting for this frame
		c.askedAt = time.Time{}
	}
}

// hide notes that what is in front must come into view again before it can be decided.
func (c *consent) hide() { c.shownAt = time.Time{} }

// dropKeys does so until they stop for that long.
func (c *consent) dropKeys(pause time.Duration, now time.Time) {
	if c.waits(now) {
		pause = max(pause, c.pause)
	}
	c.pause = pause
	c.waitFor(pause, now)
	c.heldCounts = false
}

// tabPicked notes that the person has picked a tab, so what they type next is meant for it.
func (c *consent) tabPicked(now time.Time) {
	c.pause = 0
	if limit := now.Add(GuardTime); c.waitEnd.After(limit) {
		c.waitEnd = limit
	}
}
