package keyboard

import (
	"image"
	"os"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"
	"golang.org/x/sys/unix"
)

// settleLimit is how long a click waits for the keys ahead of it.
const settleLimit = time.Second

// A Keyboard reads one window's keys on a goroutine of its own, which owns the
// display and the input method. Its methods are safe for concurrent use.
type Keyboard struct {
	display  *display
	opened   chan struct{}
	attached chan struct{}
	closed   chan struct{}
	jobs     chan func()
	wake     func()

	method   inputMethod
	sequence sequence
	hasFocus bool
	last     stroke
	// down are the keys that are. Of those, earlier went down in another window, and do nothing here.
	down, earlier keySet

	mu     sync.Mutex
	events []Event
	caret  image.Rectangle
}

// Open starts to connect to the display. wake is told when there are events to
// take, and may not block.
func Open(wake func()) *Keyboard {
	k := &Keyboard{
		opened: make(chan struct{}), attached: make(chan struct{}), closed: make(chan struct{}),
		jobs: make(chan func(), 16), wake: wake,
	}
	go k.run()
	return k
}

// Attach takes the keys of a window that is not yet mapped from the Xlib display
// that made it. If there is no second connection to be had, they stay there.
func (k *Keyboard) Attach(display, window uintptr) {
	<-k.opened
	if k.display != nil {
		k.display.takeKeys(display, window)
		close(k.attached)
	}
}

// Close ends the connections.
func (k *Keyboard) Close() { close(k.closed) }

// Take returns the events that have come since the last call.
func (k *Keyboard) Take() []Event {
	k.mu.Lock()
	defer k.mu.Unlock()
	events := k.events
	k.events = nil
	return events
}

// IsAttached reports whether the window's keys come here.
func (k *Keyboard) IsAttached() bool {
	select {
	case <-k.attached:
		return true
	default:
		return false
	}
}

// Settle waits until Take has every key that was pressed before now.
func (k *Keyboard) Settle() {
	settled := make(chan struct{})
	k.post(func() {
		k.display.sync()
		k.readDisplay()
		close(settled)
	})
	select {
	case <-settled:
	case <-time.After(settleLimit):
	}
}

// SetCaret says where in the window an input method is to show its candidates.
func (k *Keyboard) SetCaret(caret image.Rectangle) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.caret = caret
}

// EndWord makes the input method forget the word that it is forming.
func (k *Keyboard) EndWord() { k.post(k.method.reset) }

func (k *Keyboard) post(job func()) {
	select {
	case k.jobs <- job:
	default: // the display is frozen
	}
}

func (k *Keyboard) run() {
	k.display = openDisplay()
	close(k.opened)
	if k.display == nil {
		return
	}
	defer k.display.close()
	defer k.method.close()
	defer k.sequence.close()
	select {
	case <-k.attached:
	case <-k.closed:
		return
	}
	readable, stop := watch(k.display.socket())
	defer stop()
	for {
		k.readDisplay()
		select {
		case <-readable:
		case signal := <-k.method.signals:
			k.handleSignal(signal)
		case job := <-k.jobs:
			job()
		case <-k.closed:
			return
		}
	}
}

// watch reports each time that more can be read from a socket, and reads none of it.
func watch(socket int) (readable <-chan struct{}, stop func()) {
	news := make(chan struct{}, 1)
	duplicate, _ := unix.FcntlInt(uintptr(socket), unix.F_DUPFD_CLOEXEC, 0)
	file := os.NewFile(uintptr(duplicate), "X11")
	go func() {
		if raw, err := file.SyscallConn(); err == nil {
			_ = raw.Read(func(uintptr) (done bool) { // until the file is closed
				select {
				case news <- struct{}{}:
				default:
				}
				return false
			})
		}
	}()
	return news, func() { _ = file.Close() }
}

func (k *Keyboard) readDisplay() {
	for {
		switch e := k.display.next().(type) {
		case focus:
			k.setFocus(bool(e))
		case keySet:
			k.down, k.earlier = e, e
		case stroke:
			k.handleKey(e)
		default:
			return
		}
	}
}

func (k *Keyboard) setFocus(has bool) {
	if has == k.hasFocus {
		return
	}
	k.hasFocus = has
	k.sequence.cancel()
	k.method.setFocus(has)
	if has {
		k.emit(Event{Kind: Focused})
	} else {
		k.emit(Event{Kind: Unfocused})
	}
}

// handleKey offers a key to the input method first. Any text that it writes goes
// ahead of the key.
func (k *Keyboard) handleKey(s stroke) {
	k.setFocus(true) // with no window manager, keys come unannounced
	k.mu.Lock()
	caret := k.caret.Add(s.corner)
	k.mu.Unlock()
	switch {
	case s.released:
		k.down.remove(s.code)
		k.earlier.remove(s.code)
	case k.earlier.has(s.code):
		return
	default:
		s.repeats = k.down.has(s.code)
		k.down.add(s.code)
	}
	k.last = s
	taken := k.method.offer(s, caret)
	for len(k.method.signals) > 0 {
		k.handleSignal(<-k.method.signals)
	}
	if !taken {
		k.pass(s)
	}
}

func (k *Keyboard) handleSignal(signal *dbus.Signal) {
	switch e := k.method.read(signal).(type) {
	case Event:
		k.emit(e)
	case stroke:
		k.pass(e)
	}
}

// pass hands on a key that no input method has taken.
func (k *Keyboard) pass(s stroke) {
	e := Event{
		Kind: Pressed, Text: k.display.name(s), Repeats: k.last.repeats,
		Ctrl: s.state&ctrlHeld != 0, Shift: s.state&shiftHeld != 0, Alt: s.state&altHeld != 0, Super: s.state&superHeld != 0,
	}
	switch {
	case s.released:
	case s.closesTab() && k.method.wasForming: // Korean methods end the word and pass the key on
	case k.sequence.isPending() && (s.symbol == escape || s.symbol == backspace):
		k.sequence.cancel()
	case s.isModifier():
	case !s.types() && !s.isShortcut():
		k.emitText(k.sequence.end()) // as in "ab" and Enter, where " is a dead key
		k.emit(e)
	case s.isShortcut():
		k.sequence.cancel()
		k.emit(e)
	default:
		k.emit(e)
		k.emitText(k.sequence.text(s.symbol))
	}
}

func (k *Keyboard) emitText(text string) {
	if text != "" {
		k.emit(Event{Kind: Typed, Text: text})
	}
}

func (k *Keyboard) emit(e Event) {
	e.Time = k.last.time
	k.mu.Lock()
	defer k.mu.Unlock()
	k.events = append(k.events, e)
	if len(k.events) == 1 {
		k.wake()
	}
}
