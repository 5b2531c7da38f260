package desktop

import (
	"slices"
	"time"
)

// A Key is one that may close the window: a small letter, or one of these.
type Key rune

// The keys that are no letter. Zero is no key.
const (
	KeypadEnter Key = 3
	Enter       Key = '\r'
	Escape      Key = 0x1B
)

// doublePress is how soon after a key comes up its next press is taken for a slip.
const doublePress = 300 * time.Millisecond

// keyPoll is shorter than any press.
const keyPoll = 2 * time.Millisecond

// outlastKey waits until a key can no longer be held or doubled, or another has been pressed.
// keysDown lists the codes of the keys that are down, other than modifiers.
func outlastKey(code int, keysDown func() []int) {
	earlier := keysDown()
	isNew := func(other int) bool { return other != code && !slices.Contains(earlier, other) }
	for lastDown := time.Now(); time.Since(lastDown) < doublePress; time.Sleep(keyPoll) {
		down := keysDown()
		if slices.ContainsFunc(down, isNew) {
			return
		}
		if slices.Contains(down, code) {
			lastDown = time.Now()
		}
	}
}

// ownKey tells the repeats of a key that went down in this window from those of one that was already down.
type ownKey struct {
	code  int
	isSet bool
}

// admits notes a press. Only the last key pressed repeats.
func (k *ownKey) admits(code int, repeats bool) bool {
	if !repeats {
		*k = ownKey{code, true}
	}
	return *k == ownKey{code, true}
}
