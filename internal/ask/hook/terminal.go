package hook

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	// settleTime outlasts the gap between one prompt and the next.
	settleTime = 500 * time.Millisecond
	// maxEnd is how much of a transcript is read, from its end.
	maxEnd = 1 << 20
)

// A status is what a terminal is doing.
type status int

const (
	unknown status = iota
	prompting
	working
	interrupted
)

// A terminal reads a client's status file or transcript, for what no event
// reports: that "Yes" has started a long command, or that Esc was pressed. Such
// files are no part of the hook contract: without one, tabs go at the next event.
type terminal struct {
	path  string
	parse func(end string) status
}

func (t terminal) status() status {
	if t.path == "" {
		return unknown
	}
	return t.parse(readEnd(t.path))
}

// follow calls f with the status, now and whenever it may have changed.
func (t terminal) follow(f func(status)) {
	if t.path == "" {
		return
	}
	var changes watcher
	changes.watch(filepath.Dir(t.path))
	go func() {
		for {
			f(t.status())
			changes.wait()
		}
	}()
}

// afterInterrupt calls f once the user has interrupted the turn.
func (t terminal) afterInterrupt(f func()) {
	t.follow(func(now status) {
		if now == interrupted {
			f()
		}
	})
}

// afterPrompts calls f once the terminal has shown a prompt and gone back to
// work, or the user has interrupted the turn.
func (t terminal) afterPrompts(f func()) {
	var prompted bool
	var settled *time.Timer
	t.follow(func(now status) {
		switch {
		case now == interrupted:
			f()
		case now == prompting:
			if settled != nil {
				settled.Stop()
			}
			prompted = true
			settled = nil
		case now == working && prompted && settled == nil:
			settled = time.AfterFunc(settleTime, f)
		}
	})
}

// readEnd is empty if the file cannot be read.
func readEnd(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	_, _ = file.Seek(-maxEnd, io.SeekEnd) // a shorter file is read from its start
	end, _ := io.ReadAll(io.LimitReader(file, maxEnd))
	return string(end)
}

// lastEntry finds the last line of JSON in which a key has one of the values.
func lastEntry(transcript, key string, values ...string) gjson.Result {
	for _, line := range slices.Backward(strings.Split(transcript, "\n")) {
		if slices.Contains(values, gjson.Get(line, key).Str) {
			return gjson.Parse(line)
		}
	}
	return gjson.Result{}
}
