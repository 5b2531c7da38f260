package hook

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
	"github.com/ring-mcp/ring-mcp/ipc"
)

// A waiter is a hook that rings or is about to. Its file is named
// <agent>.<topic>.<stage>-<time>. Other hooks make the file non-empty to tell
// it to ring now, and change its stage to withdraw it.
type waiter struct {
	state   state
	name    string
	cancel  context.CancelFunc
	ringNow chan struct{}
	changes watcher

	mu   sync.Mutex // keeps a repair from bringing the file back after leave
	left bool
}

// The stages of a waiter's file.
const (
	allowed   = "allowed-"
	waiting   = "waiting-"
	withdrawn = "withdrawn-"
)

func atStage(waitingName, stage string) string {
	return strings.Replace(waitingName, waiting, stage, 1)
}

func (s state) prefix(agentAndTopic ...string) (prefix string) {
	for _, part := range agentAndTopic {
		prefix += s.digest(part) + "."
	}
	return prefix
}

// addWaiter makes a waiter, which calls cancel when it is withdrawn.
func (s state) addWaiter(agent, topic string, cancel context.CancelFunc) (*waiter, error) {
	name := fmt.Sprint(s.prefix(agent, topic), waiting, time.Now().UnixNano(), "-", os.Getpid())
	w := &waiter{state: s, name: name, cancel: cancel, ringNow: make(chan struct{})}
	if err := w.createFile(); err != nil {
		w.leave()
		return nil, fmt.Errorf("cannot wait for later events: %w", err)
	}
	go w.follow()
	return w, nil
}

var errLeft = errors.New("the waiter has left")

func (w *waiter) createFile() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.left {
		return errLeft
	}
	if err := w.state.create(w.name); err != nil {
		return err
	}
	w.changes.watch(w.state.dir)
	return nil
}

// follow acts on what other hooks do to the file, and puts it back if a temp cleaner deletes it.
func (w *waiter) follow() {
	for {
		if info, err := os.Stat(w.state.path(w.name)); err == nil {
			if info.Size() > 0 && !w.wasToldToRing() {
				close(w.ringNow)
			}
			w.changes.wait()
			continue
		}
		if _, err := os.Stat(w.state.path(atStage(w.name, withdrawn))); err == nil {
			w.cancel()
			return
		}
		time.Sleep(ipc.RepairDelay)
		if err := w.createFile(); errors.Is(err, errLeft) {
			return
		} else if err != nil {
			time.Sleep(pollInterval)
		}
	}
}

func (w *waiter) leave() {
	w.cancel()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.left = true
	w.state.remove(w.name, atStage(w.name, withdrawn))
}

func (w *waiter) wasToldToRing() bool {
	select {
	case <-w.ringNow:
		return true
	default:
		return false
	}
}

// leaveNote leaves the user's note for the end of the call. It is left even when
// empty, so that the call's end does not withdraw an identical call that still waits.
func (w *waiter) leaveNote(note string) error {
	name := atStage(w.name, allowed)
	return errors.Join(w.state.create(name), atomicfile.Write(w.state.path(name), []byte(note)))
}

// files lists, in order, the files whose names have a prefix and contain a stage.
func (s state) files(prefix, stage string) (names []string) {
	entries, _ := os.ReadDir(s.dir) // no folder, no waiters
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) && strings.Contains(entry.Name(), stage) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// tellToRing tells every waiter that the terminal is being left unanswered. It
// reports whether there was one.
func (s state) tellToRing() (found bool) {
	for _, name := range s.files("", waiting) {
		if os.Truncate(s.path(name), 1) == nil { // unlike a write, it cannot bring a file back
			found = true
		}
	}
	return found
}

// withdraw ends waiters: the session's, an agent's, or an agent's on one topic.
func (s state) withdraw(agentAndTopic ...string) {
	for _, name := range s.files(s.prefix(agentAndTopic...), waiting) {
		s.withdrawFile(name)
	}
}

func (s state) withdrawFile(name string) bool {
	return os.Rename(s.path(name), s.path(atStage(name, withdrawn))) == nil
}

// endAgent ends the waiters of an agent that has stopped, and drops its notes.
func (s state) endAgent(agent string) {
	s.withdraw(agent)
	s.remove(s.files(s.prefix(agent), allowed)...)
}

func (s state) remove(names ...string) {
	for _, name := range names {
		_ = atomicfile.Remove(s.path(name))
	}
}

// endCall returns the note that an ended
// call was allowed with, or else withdraws the call's oldest waiter.
func (s state) endCall(agent, call string) (note string) {
	prefix := s.prefix(agent, call)
	for _, name := range s.files(prefix, allowed) {
		content, _ := os.ReadFile(s.path(name)) // if it has gone, the removal fails too
		if atomicfile.Remove(s.path(name)) == nil {
			return string(content)
		}
	}
	for _, name := range s.files(prefix, waiting) {
		if s.withdrawFile(name) {
			break
		}
	}
	return ""
}
