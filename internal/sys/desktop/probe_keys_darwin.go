package desktop

import (
	"bufio"
	"os"
	"path/filepath"

	"github.com/ebitengine/purego/objc"
	"golang.org/x/sys/unix"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
)

// macOS lets a program press keys in another only with the person's permission.
// So in a self-test the probe writes keys to a pipe, and Ring's window posts
// them to itself.
func keyPipePath() string { return filepath.Join(config.SelfTestDir(), "keys") }

// createKeyPipe also opens it for reading, so that it outlasts each window.
func createKeyPipe() (*os.File, error) {
	if err := unix.Mkfifo(keyPipePath(), 0o600); err != nil {
		return nil, err
	}
	return os.OpenFile(keyPipePath(), os.O_RDWR, 0)
}

// AcceptProbeKeys presses the self-test's keys in this process's window. It blocks.
func AcceptProbeKeys() {
	pipe, err := os.Open(keyPipePath())
	if err != nil {
		return // the test has no backdrop, and so presses no keys
	}
	defer pipe.Close()
	for lines := bufio.NewScanner(pipe); lines.Scan(); {
		key := probe.Key(lines.Text())
		await(func() {
			if current != nil {
				postKey(current.window(), key)
			}
		})
	}
}

// postKey must be called on the main thread.
func postKey(window objc.ID, key probe.Key) {
	const keyDown, keyUp = 10, 11
	const command, arrow = 1 << 20, 1<<21 | 1<<23
	// Only a function with fixed parameters gets the last two packed as Apple's arm64 wants.
	newEvent := function[func(class objc.ID, selector objc.SEL, kind uint, at point, flags uint, time float64, window int,
		context, text, plainText objc.ID, isRepeat bool, code uint16) objc.ID]("objc_msgSend")
	selector := objc.RegisterName("keyEventWithType:location:modifierFlags:timestamp:windowNumber:context:characters:charactersIgnoringModifiers:isARepeat:keyCode:")
	postEvent := func(kind, flags uint, text string, code uint16) {
		now := get[float64](send(class("NSProcessInfo"), "processInfo"), "systemUptime")
		event := newEvent(class("NSEvent"), selector, kind, point{}, flags, now, get[int](window, "windowNumber"), 0, nsString(text), nsString(text), false, code)
		send(application(), "postEvent:atStart:", event, false)
	}
	// These letters have the same keys on QWERTY, QWERTZ and AZERTY.
	k := map[probe.Key]struct {
		text  string
		code  uint16
		flags uint
	}{
		probe.Enter: {"\r", 36, 0}, probe.CtrlEnter: {"\r", 36, command}, probe.Down: {"\uF701", 125, arrow}, probe.Paste: {"v", 9, command},
		" ": {" ", 49, 0}, "1": {"1", 18, 0}, "2": {"2", 19, 0}, "b": {"b", 11, 0}, "e": {"e", 14, 0}, "l": {"l", 37, 0},
	}[key]
	postEvent(keyDown, k.flags, k.text, k.code)
	postEvent(keyUp, k.flags, k.text, k.code)
}
