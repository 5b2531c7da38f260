package terminal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/ipc"
)

const (
	// pauseLimit is how long input that never pauses can hold up the next step.
	pauseLimit = 2 * time.Second
	// noticeTime is how long the person gets to notice that the ring in front has closed.
	noticeTime = time.Second
)

// A conversation puts the rings to the person, one at a time.
type conversation struct {
	*keyboard
	daemon  *surface.Client
	watch   bool
	silence ring.Silence

	rings []*Ring
	// asked lists the last rings printed. The last is the one in front, if it is open.
	asked []question
	// heldSince is when the next step began to wait for a pause in the input.
	heldSince time.Time
	// frontClosed is when a ring last closed while it was in front.
	frontClosed time.Time
}

type question struct {
	*Ring
	printed time.Time
}

// Converse goes through the open rings. With watch, it then waits for more,
// until the input or ctx ends.
func Converse(ctx context.Context, in, out *os.File, watch bool) error {
	spool, err := ipc.Open()
	if err != nil {
		return err
	}
	if !watch && !spool.HasRings() {
		fmt.Fprintln(out, "No rings are open.")
		return nil
	}
	daemon := connect(spool, watch)
	defer daemon.Close()
	rings, err := openRings(ctx, daemon)
	if err != nil {
		return err
	}
	k, restore, err := openKeyboard(in, out)
	if err != nil {
		return err
	}
	defer restore()
	c := conversation{keyboard: k, daemon: daemon, watch: watch, rings: rings}
	c.update()
	return c.run(ctx)
}

func (c *conversation) run(ctx context.Context) error {
	if c.watch {
		c.say("Watching for rings. Enter brings back any that you left open, and Ctrl-C stops.")
	}
	for {
		due, finished := c.advance()
		if finished {
			return nil
		}
		c.announce()
		select {
		case <-due:
		case <-c.daemon.Updated():
			c.update()
		case l, more := <-c.lines:
			if !more {
				return nil
			}
			c.enter(l)
		case <-c.daemon.Done():
			return c.daemon.Err()
		case <-ctx.Done():
			return nil
		}
	}
}

func (c *conversation) say(format string, args ...any) {
	fmt.Fprintln(c, ring.RevealLine(fmt.Sprintf(format, args...)))
}

// front is the ring that is waiting for a line, or nil.
func (c *conversation) front() *Ring {
	if n := len(c.asked); n > 0 && c.asked[n-1].why == "" && !c.asked[n-1].skipped {
		return c.asked[n-1].Ring
	}
	return nil
}

// advance prints the next ring, or finishes, once the input has paused. So what
// is typed for one ring reaches neither the next nor the shell. Until then it
// returns when to try again.
func (c *conversation) advance() (due <-chan time.Time, finished bool) {
	i := slices.IndexFunc(c.rings, func(r *Ring) bool { return !r.skipped })
	if c.front() != nil || i < 0 && (c.watch || c.midLine.Load()) {
		c.heldSince = time.Time{}
		return nil, false
	}
	now := time.Now()
	if wait := c.pauseLeft(now); wait > 0 {
		return time.After(wait), false
	}
	if i < 0 {
		return nil, true
	}
	r := c.rings[i]
	c.heldSince = time.Time{}
	if !c.midLine.Load() { // a line that is being typed may be for any of them
		c.asked = c.asked[max(0, len(c.asked)-1):]
	}
	c.asked = append(c.asked, question{r, now})
	nameTerminals(context.Background(), r)
	fmt.Fprint(c, c.bell(r)+r.page(now))
	return nil, false
}

func (c *conversation) pauseLeft(now time.Time) time.Duration {
	if c.heldSince.IsZero() {
		c.heldSince = now
	}
	wait := max(c.quietFrom().Sub(now), c.frontClosed.Add(noticeTime).Sub(now))
	return min(wait, pauseLimit-now.Sub(c.heldSince))
}

// announce tells of the rings that are behind the one in front.
func (c *conversation) announce() {
	for _, r := range c.rings {
		if c.watch && c.front() != nil && !r.announced {
			fmt.Fprint(c, c.bell(r)+"Also waiting: "+r.safeLine(r.Heading())+"\n")
		}
	}
}

// bell sounds once for each ring, which from then on counts as shown.
func (c *conversation) bell(r *Ring) string {
	if r.announced {
		return ""
	}
	r.announced = true
	c.daemon.Shown(r.ID)
	if c.watch && c.silence == (ring.Silence{}) {
		return "\a"
	}
	return ""
}

func (c *conversation) update() {
	front := c.front()
	var notice string
	if front != nil {
		notice = front.WaitNotice(front.Request)
	}
	update := c.daemon.Take()
	for _, change := range update.Changes {
		c.rings = apply(c.rings, change)
	}
	if c.silence.Snoozed && update.Bell.Silence == (ring.Silence{}) && len(c.rings) > 0 {
		fmt.Fprint(c, "\a")
	}
	c.silence = update.Bell.Silence
	if front == nil {
		return
	}
	if front.why == "" {
		if now := front.WaitNotice(front.Request); now != notice {
			c.say("%s", cmp.Or(now, "An agent is waiting for the answer now."))
		}
		return
	}
	c.frontClosed = time.Now()
	c.say("That ring has closed: %s.", front.why)
	if c.midLine.Load() {
		c.say("Press Enter to end your line. It will not be sent.")
	}
}

// enter gives a line to the ring that was in front when the line was begun.
func (c *conversation) enter(l line) {
	var target *Ring
	for _, q := range c.asked {
		if l.begun.After(q.printed) {
			target = q.Ring
		}
	}
	isBlank := strings.TrimSpace(l.text) == ""
	switch front := c.front(); {
	case isBlank && front == nil:
		c.unskip()
	case isBlank && target == front:
		front.skipped = true
		c.say("Left open.")
	case isBlank:
	case target != nil && target == front:
		c.submit(front, l)
	case target != nil && target.why != "" && !target.answered:
		c.saveLate(target, l)
	default:
		c.say("Not sent: that line was begun before a ring was waiting for it.")
	}
}

// unskip brings back the rings that were left open.
func (c *conversation) unskip() {
	c.asked = nil
	for _, r := range c.rings {
		r.skipped = false
	}
}

func (c *conversation) submit(r *Ring, l line) {
	outcome, err := r.parse(l.text)
	if l.tooLong {
		err = fmt.Errorf("a line can have up to %d characters. For more, use `ring-mcp answer %s --text`", maxLine, r.ID)
	}
	if err == nil {
		err = c.daemon.Submit(r.ID, outcome)
	}
	switch {
	case err != nil:
		c.say("Not sent: %v.", err)
	case outcome.Status == ring.Dismissed:
		c.say("Dismissed.")
	default:
		c.say("Sent: %s", ring.Shorten(outcome.Draft.String(), 200))
	}
	if err == nil || errors.Is(err, ring.ErrLate) {
		r.answered = true
		c.rings = apply(c.rings, ring.Change{Kind: ring.Closed, ID: r.ID, Why: "it has ended"})
	}
}

// saveLate saves a line whose ring closed while it was being typed.
func (c *conversation) saveLate(r *Ring, l line) {
	r.answered = true
	_ = c.daemon.Submit(r.ID, ring.Outcome{Status: ring.Late, Draft: ring.Draft{Text: l.text}}) // it always refuses
	c.say("Not sent: that line was for %q, but %s. See `ring-mcp history`.", r.Heading(), r.why)
}
