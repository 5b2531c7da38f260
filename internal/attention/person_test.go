package attention

import (
	"testing"
	"time"
)

// A scene feeds samples to a person. Each starts as a copy of the last, with no reads.
type scene struct {
	Person
	next Sample
}

func (c *scene) after(wait time.Duration, changes ...func(*Sample)) *scene {
	c.next.At, c.next.Reads = c.next.At.Add(wait), 0
	for _, change := range changes {
		change(&c.next)
	}
	c.Person = c.After(c.next)
	return c
}

func input(s *Sample)   { s.Input = s.At }
func pointer(s *Sample) { s.Input, s.Pointer = s.At, s.Pointer+1 }
func other(s *Sample)   { s.Input, s.OtherRead = s.At, s.At }

func at(place Place) func(*Sample) { return func(s *Sample) { s.Place = place } }

func reads(n int) func(*Sample) { return func(s *Sample) { s.Reads, s.Read = n, s.At } }

func TestWhereThePersonIs(t *testing.T) {
	const second, key = time.Second, 150 * time.Millisecond
	const unseen, seen, typed, maybeSeen, maybeTyped = "", "seen", "typed", "maybe seen", "maybe typed"
	for _, c := range []struct {
		name  string
		place Place // Unplaced has no desktop either
		run   func(*scene)
		state State
		sign  string
	}{
		{"its pane is in front", InFront, func(*scene) {}, There, unseen},
		{"another is", Behind, func(*scene) {}, Away, unseen},
		{"its app is", InApp, func(*scene) {}, Unknown, unseen},
		{"a minute without input", InFront, func(c *scene) { c.after(time.Minute) }, Away, unseen},
		{"a minute where only terminals show", Unplaced, func(c *scene) { c.after(time.Minute) }, Unknown, unseen},
		{"two", Unplaced, func(c *scene) { c.after(2 * time.Minute) }, Away, unseen},
		{"input too soon", InFront, func(c *scene) { c.after(second, pointer).after(5 * second) }, There, unseen},
		{"input later", InApp, func(c *scene) { c.after(2*second, pointer) }, Unknown, maybeSeen},
		{"they read it and turn away", InFront, func(c *scene) { c.after(5*second).after(second, input, at(Behind), reads(1)) }, Away, seen},
		{"they pass through", Behind, func(c *scene) {
			c.after(5*second, input, at(InFront), reads(1)).after(second, input, at(Behind), reads(1))
		}, Away, unseen},
		{"keys in another tab", InApp, func(c *scene) { c.after(5*second, other) }, Away, unseen},
		{"a program reads another terminal", InFront, func(c *scene) { c.after(second, other) }, There, unseen},
		{"typing in its tab", InApp, func(c *scene) { c.after(key, input, reads(3)) }, There, typed},
		{"one key", InFront, func(c *scene) { c.after(key, input, reads(1)) }, There, typed},
		{"the terminal answers a query", InFront, func(c *scene) { c.after(5*second).after(second, reads(1)) }, There, unseen},
		{"the pointer crosses it", Behind, func(c *scene) { c.after(key, pointer, reads(3)) }, Away, unseen},
		{"in and out, far away", Unplaced, func(c *scene) { c.after(key, reads(1)).after(key, reads(1)) }, Unknown, unseen},
		{"the pointer, far away", Unplaced, func(c *scene) { c.after(key, reads(9)).after(key, reads(3)) }, Unknown, unseen},
		{"typing, far away", Unplaced, func(c *scene) { c.after(key, reads(1)).after(key, reads(2)).after(14 * second) }, There, maybeTyped},
		{"and then no more", Unplaced, func(c *scene) { c.after(key, reads(3)).after(15 * second) }, Unknown, maybeTyped},
	} {
		now := time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC)
		s := &scene{next: Sample{At: now, Place: c.place, HasKeys: true, GetsFocusReports: true, Read: now.Add(-20 * second)}}
		if c.place != Unplaced {
			s.next.HasDesktop, s.next.Input, s.next.Pointer = true, now, 1
		}
		c.run(s.after(0))
		if s.State != c.state || s.HasSeen != (c.sign != unseen) || s.HasTyped != (c.sign == typed || c.sign == maybeTyped) || s.IsSure != (c.sign == seen || c.sign == typed) {
			t.Errorf("%s: got %+v, want %v and %q", c.name, s.Person, c.state, c.sign)
		}
	}
}

func TestTheEnterOfTheirPromptShowsThatTheyAreThereAndNotThatTheyHaveSeen(t *testing.T) {
	now := time.Now()
	s := &scene{next: Sample{At: now, Place: InApp, HasKeys: true, HasDesktop: true, Read: now, Input: now}}
	if s.after(0).after(5 * time.Second); s.State != There || s.HasSeen {
		t.Errorf("got %+v", s.Person)
	}
}
