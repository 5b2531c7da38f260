package mcpserver

import (
	"cmp"
	"context"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

const (
	transcriptPoll = 250 * time.Millisecond
	// maxTranscriptAge allows for a permission prompt between a call's entry and its start.
	maxTranscriptAge = time.Hour
)

// A geminiCall is a call's entry in a transcript of Gemini CLI.
type geminiCall struct{ transcript, id string }

// followGemini calls cancel once the user has interrupted the call. Gemini CLI
// then drops the reply and tells the server nothing, so only its transcript shows it.
func followGemini(ctx context.Context, c *call, cancel func()) {
	entry, found := findGeminiCall(c.Params.Name, c.Params.Arguments)
	if !found {
		return
	}
	c.wait.SetCaller("", entry.id)
	var size int64
	poll := time.Tick(transcriptPoll)
	for {
		select {
		case <-ctx.Done():
			return
		case <-poll:
		}
		info, err := os.Stat(entry.transcript)
		if err != nil || info.Size() == size {
			continue
		}
		size = info.Size()
		if geminiCalls(entry.transcript)[entry.id].Get("status").Str == "cancelled" {
			cancel()
			return
		}
	}
}

// findGeminiCall looks for an unfinished call with those arguments. Of two it
// takes neither, since the other may be another session's.
func findGeminiCall(tool string, arguments json.RawMessage) (entry geminiCall, found bool) {
	home, _ := os.UserHomeDir() // without one, nothing is found
	folder := filepath.Join(cmp.Or(os.Getenv("GEMINI_CLI_HOME"), home), ".gemini", "tmp")
	names, _ := fs.Glob(os.DirFS(folder), "*/chats/*.jsonl") // the pattern is valid
	want := gjson.ParseBytes(arguments).Value()
	var entries []geminiCall
	for _, name := range names {
		transcript := filepath.Join(folder, name)
		if info, err := os.Stat(transcript); err != nil || time.Since(info.ModTime()) > maxTranscriptAge {
			continue
		}
		for id, c := range geminiCalls(transcript) {
			isOpen := !c.Get("result").Exists()
			if isOpen && strings.HasSuffix(c.Get("name").Str, tool) && reflect.DeepEqual(c.Get("args").Value(), want) {
				entries = append(entries, geminiCall{transcript, id})
			}
		}
	}
	if len(entries) != 1 {
		return geminiCall{}, false
	}
	return entries[0], true
}

// geminiCalls returns the last entry of each tool call, by its id.
func geminiCalls(transcript string) map[string]gjson.Result {
	content, _ := os.ReadFile(transcript) // one that cannot be read has no calls
	calls := map[string]gjson.Result{}
	for line := range strings.Lines(string(content)) {
		if !gjson.Valid(line) { // it is still being written
			continue
		}
		for _, c := range gjson.Get(line, "toolCalls").Array() {
			calls[c.Get("id").Str] = c
		}
	}
	return calls
}
