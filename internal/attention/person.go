// Package attention says where the person is, as seen from one session's terminal.
//
// Person.After holds the rules. It does no I/O, and time is passed in. A Watch takes the samples.
package attention

import "time"

const (
	// idleLimit without input means that they have gone. Terminals alone show less of what they do.
	idleLimit, terminalIdleLimit = time.Minute, 2 * time.Minute
	// typingLife is how long keys in a terminal show that they are at it.
	typingLife = 15 * time.Second
	// glance is how long it takes to see what a terminal shows. Less is passing through.
	glance = 2 * time.Second
	// slack is how far apart two signs of one action may be noticed.
	slack = time.Second
	// reportDelay is how long after a change of focus the terminal may report it.
	reportDelay = 300 * time.Millisecond

	// typingReads within typingSpan are typing. Entering a terminal and leaving it make two.
	typingReads, typingSpan = 3, 3 * time.Second
	// streamReads in one sample come faster than fingers: they are the pointer's.
	streamReads = 5
)

// A Place is how far a session's terminal is in front.
type Place int

// The places, from the least in sight to the most.
const (
	Behind   Place = iota + 1 // another window or pane is in front
	Unplaced                  // nothing tells
	InApp                     // its window is in front, or its pane is shown, but not known to be both
	InFront                   // its very pane is
)

// A Sample is what the signals say at one moment. A time is zero if it is not known.
type Sample struct {
	At    time.Time
	Place Place
	// Input is when any key was last pressed, or the pointer moved.
	Input time.Time
	// HasDesktop is set if Input covers all that they can do, and HasKeys if the terminal's reads can be seen.
	HasDesktop, HasKeys bool
	// Pointer changes when the pointer moves. It is zero if that is not known.
	Pointer uint64

	// Reads counts those of the session's terminal since the last sample. Each is a key,
	// a report of the pointer or, with GetsFocusReports, of the focus.
	Reads            int
	GetsFocusReports bool
	// Read is when the session's terminal was last read, and OtherRead when any other was.
	Read, OtherRead time.Time
}

// A State is where the person is.
type State int

// The states.
const (
	Unknown State = iota
	There
	Away
)

func (s State) String() string { return [...]string{"unknown", "there", "away"}[s] }

// A Person is what the samples since an event add up to. The zero value has had none.
type Person struct {
	State State
	// HasTyped is set once they have typed in the terminal, and HasSeen once that or other input shows that they saw it.
	HasTyped, HasSeen bool
	// IsSure is set once such a sign cannot have been input for another tab, or the pointer on its way elsewhere.
	IsSure bool
	// HasStayed is set while they are there for more than a glance, or were from the start.
	HasStayed bool
	// InSight is since when the terminal has been in front, as far as anything tells. Else it is zero.
	InSight time.Time

	last Sample
	// keys is when they last typed here, and stream when the pointer last reported.
	keys, stream time.Time
	// reads are the times of the latest that may be keys.
	reads [typingReads]time.Time
	// there is since when they have been, and moved when the place last changed.
	there, moved time.Time
}

// After adds a sample.
func (p Person) After(s Sample) Person {
	isFirst := p.last.At.IsZero()
	if isFirst {
		p.keys = s.Read // nothing tells now what it was, and a wrong guess only delays a ring
	} else if p.isTyping(s) {
		p.keys, p.HasTyped = s.At, true
		p.IsSure = p.IsSure || s.Pointer != 0 || s.Place >= InApp
	}
	// Keys cannot go to another terminal while this one has the keyboard, so those reads are a program's.
	isElsewhere := s.Place != InFront && s.HasKeys && s.OtherRead.After(s.Read.Add(slack))

	// The input with which they leave was made while it was still in front.
	hasLooked := !p.InSight.IsZero() && !isElsewhere && s.Input.Sub(p.InSight) >= glance
	p.HasSeen = p.HasSeen || p.HasTyped || hasLooked
	p.IsSure = p.IsSure || hasLooked && p.last.Place == InFront
	p.InSight = since(p.InSight, s.Place >= InApp && !isElsewhere, s.At)

	switch {
	case s.Place == Behind || isElsewhere || p.isIdle(s):
		p.State = Away
	case s.Place == InFront || s.At.Sub(p.keys) < typingLife:
		p.State = There
	default:
		p.State = Unknown
	}
	p.there = since(p.there, p.State == There, s.At)
	p.HasStayed = p.State == There && (isFirst || p.HasStayed || p.keys.Equal(s.At) || s.At.Sub(p.there) >= glance)
	p.last = s
	return p
}

// isTyping tells keys from a terminal's reports, and from what a program sends.
func (p *Person) isTyping(s Sample) bool {
	if s.Pointer == 0 && s.Reads >= streamReads {
		p.stream, p.reads = s.At, [typingReads]time.Time{}
	}
	if s.Place != p.last.Place {
		p.moved = s.At
	}
	if s.GetsFocusReports && s.At.Sub(p.moved) < reportDelay {
		s.Reads--
	}
	isByNobody := s.HasDesktop && s.Place != Unplaced && s.Input.Before(p.last.At.Add(-slack))
	if s.Reads <= 0 || isByNobody || s.Pointer != p.last.Pointer || s.At.Sub(p.stream) < slack {
		return false
	}
	for range min(s.Reads, typingReads) {
		copy(p.reads[:], p.reads[1:])
		p.reads[typingReads-1] = s.At
	}
	return s.Place == InFront || s.Place == InApp && !s.GetsFocusReports || s.At.Sub(p.reads[0]) < typingSpan
}

func (p Person) isIdle(s Sample) bool {
	idle := min(s.At.Sub(s.Input), s.At.Sub(p.keys))
	if s.HasDesktop {
		return idle >= idleLimit
	}
	return s.HasKeys && idle >= terminalIdleLimit
}

// since keeps the time at which a condition began to hold.
func since(began time.Time, holds bool, now time.Time) time.Time {
	switch {
	case !holds:
		return time.Time{}
	case began.IsZero():
		return now
	}
	return began
}
