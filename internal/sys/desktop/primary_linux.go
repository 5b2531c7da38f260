package desktop

import (
	"os"
	"sync"
)

// Primary returns the functions that read and set the selection which a middle
// click pastes, or nils on Wayland. The first may block, and the second does not.
func Primary() (read func() (Clipboard, error), offer func(text string)) {
	display := os.Getenv("DISPLAY")
	if display == "" {
		return nil, nil
	}
	texts := make(chan string, 1)
	start := sync.OnceFunc(func() { go ownPrimary(display, texts) })
	read = func() (Clipboard, error) { return readSelection(display, "PRIMARY") }
	offer = func(text string) {
		start()
		select {
		case <-texts: // only the newest counts
		default:
		}
		texts <- text
	}
	return read, offer
}

func ownPrimary(display string, texts <-chan string) {
	s, err := openSelection(display, "PRIMARY")
	if err != nil {
		return
	}
	for text := range texts {
		_ = s.ownText(text) // only a display that has gone refuses
	}
}
