package agent

import (
	"io"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// maxEnd is how much of a transcript a hook reads, from its end.
const maxEnd = 1 << 20

// A Status is what a terminal is doing.
type Status int

// The statuses.
const (
	Unknown Status = iota
	Prompting
	Working
	Interrupted
)

// A Terminal reads a client's status file or transcript, for what no event
// reports: that "Yes" has started a long command, or that Esc was pressed. Such
// files are no part of the hook contract: without one, tabs go at the next event.
type Terminal struct {
	Path  string
	parse func(end string) Status
}

// Terminal has no path if the client keeps no such file.
func (e Event) Terminal() Terminal {
	if e.Client.terminal == nil {
		return Terminal{}
	}
	return e.Client.terminal(e)
}

// Status reads the file anew.
func (t Terminal) Status() Status {
	if t.Path == "" {
		return Unknown
	}
	return t.parse(readEnd(t.Path))
}

// LastMessage is what the agent said at the end of its turn.
func (e Event) LastMessage() string {
	if e.Client.lastMessage == nil {
		return e.lastMessage
	}
	return e.Client.lastMessage(e)
}

// HasCall reports whether the session has lately made the call with that id.
func (e Event) HasCall(id string) bool {
	return id != "" && strings.Contains(readEnd(e.transcript), strconv.Quote(id))
}

// WasTakenBack reports whether the user took back the prompt to which a hook added text at that time.
func (e Event) WasTakenBack(text string, sent time.Time) bool {
	return e.Client.TakesPromptsBack() && e.Client.wasTakenBack(readEnd(e.transcript), text, sent)
}

// lacksResponse reports whether a transcript has the text, and no entry of that type after it.
func lacksResponse(transcript, text, response string) bool {
	at := strings.LastIndex(transcript, text)
	return at >= 0 && !lastEntry(transcript[at:], "type", response).Exists()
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

// entries yields, newest first, the lines of JSON in which a key has one of the values.
func entries(transcript, key string, values ...string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		for _, line := range slices.Backward(strings.Split(transcript, "\n")) {
			// A line that is not valid is still being written.
			if slices.Contains(values, gjson.Get(line, key).Str) && gjson.Valid(line) && !yield(gjson.Parse(line)) {
				return
			}
		}
	}
}

// findEntry is lastEntry for one that may be further back than readEnd's share.
func findEntry(path, key string, values ...string) gjson.Result {
	if entry := lastEntry(readEnd(path), key, values...); entry.Exists() {
		return entry
	}
	whole, _ := os.ReadFile(path) // one that cannot be read has no entries
	return lastEntry(string(whole), key, values...)
}

// glob takes the folder's name literally.
func glob(folder, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(folder), pattern) // the patterns are valid
	for i, name := range paths {
		paths[i] = filepath.Join(folder, name)
	}
	return paths
}

func lastEntry(transcript, key string, values ...string) gjson.Result {
	for entry := range entries(transcript, key, values...) {
		return entry
	}
	return gjson.Result{}
}
