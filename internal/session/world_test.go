package session

import (
	"math/rand/v2"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/attention"
)

// The places of a person who is at no session's terminal.
const (
	inBrowser = -1 - iota
	inShell   // another tab of the app that has tabs
	gone
)

// A world is what is true of the person, of which the signals show a part.
type world struct {
	*rand.Rand
	now time.Time
	// at is a terminal's index, or one of the places above. It has been so since came.
	at int
	// focus is where they were last, if they have gone.
	focus       int
	came, until time.Time
	types       bool
	// moves is how likely the pointer is to move in a second.
	moves     float64
	input     time.Time
	pointer   uint64
	terminals []*terminal
	shellRead time.Time
}

// A terminal has some of the signals.
type terminal struct {
	// front is what a sample says while its window is in front: Unplaced if windows cannot be seen.
	front               attention.Place
	hasKeys, hasDesktop bool
	reads               int
	read, typed         time.Time
}

func (w *world) newTerminal() {
	fronts := []attention.Place{attention.Unplaced, attention.InApp, attention.InFront}
	w.terminals = append(w.terminals, &terminal{front: fronts[w.IntN(3)], hasKeys: w.IntN(3) > 0, hasDesktop: w.IntN(3) > 0})
}

func (w *world) seconds(most int) time.Duration { return time.Duration(1+w.IntN(most)) * time.Second }

func (w *world) send(at, reads int) {
	if at >= 0 {
		w.terminals[at].reads += reads
		w.terminals[at].read = w.now
	} else if at == inShell {
		w.shellRead = w.now
	}
}

// tick lets a second pass, in which the person does one thing.
func (w *world) tick() {
	w.now = w.now.Add(time.Second)
	for _, t := range w.terminals {
		t.reads = 0
	}
	switch {
	case w.now.After(w.until):
		w.turn()
	case w.at == gone:
	case w.types:
		w.input = w.now
		if w.send(w.at, 3); w.at >= 0 {
			w.terminals[w.at].typed = w.now
		}
	case w.Float64() < w.moves:
		w.input = w.now
		w.pointer++
		w.send(w.at, 12)
		w.send(w.IntN(len(w.terminals)), 12) // it crosses any terminal on its way
	}
}

func (w *world) turn() {
	if next := w.IntN(len(w.terminals)+3) - 3; next != w.at {
		if next != gone { // they leave with no input, and their window stays in front
			if next != w.focus {
				w.send(w.focus, 1)
				w.send(next, 1)
			}
			w.focus, w.input = next, w.now
		}
		w.at, w.came = next, w.now
	}
	w.until = w.now.Add(w.seconds([]int{2, 20, 200}[w.IntN(3)]))
	if w.at == gone {
		w.until = w.now.Add(w.seconds(900))
	}
	w.types, w.moves = w.IntN(3) == 0, []float64{0, 0.1, 0.5}[w.IntN(3)]
}

// showsWindowOf reports whether a terminal's window is in front.
func (w *world) showsWindowOf(i int) bool {
	hasTabs := func(at int) bool { return at == inShell || at >= 0 && w.terminals[at].front == attention.InApp }
	return w.focus == i || hasTabs(i) && hasTabs(w.focus)
}

// sample is what the signals of one terminal say.
func (w *world) sample(i int) attention.Sample {
	t := w.terminals[i]
	s := attention.Sample{At: w.now, Place: t.front, HasDesktop: t.hasDesktop, HasKeys: t.hasKeys, GetsFocusReports: true}
	if t.front != attention.Unplaced && !w.showsWindowOf(i) {
		s.Place = attention.Behind
	}
	if t.hasDesktop {
		s.Input, s.Pointer = w.input, w.pointer+1
	}
	if t.hasKeys {
		s.Reads, s.Read, s.OtherRead = t.reads, t.read, w.shellRead
		for _, other := range w.terminals {
			if other != t && other.read.After(s.OtherRead) {
				s.OtherRead = other.read
			}
		}
	}
	return s
}
