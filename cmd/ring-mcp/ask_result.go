package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/console"
)

// Scripts rely on these. Any error exits with 1.
const (
	exitDismissed   exitCode = 2
	exitTimedOut    exitCode = 3
	exitNotShown    exitCode = 4
	exitInterrupted exitCode = 130
)

func (f *askFlags) print(id string, outcome ring.Outcome) error {
	var lines []string
	switch {
	case f.asJSON:
		data, _ := json.Marshal(struct { // text always encodes
			ID       string      `json:"id"`
			Status   ring.Status `json:"status"`
			Selected []string    `json:"selected"`
			Text     string      `json:"text"`
			Files    []ring.File `json:"files,omitempty"`
			Reason   string      `json:"reason,omitempty"`
		}{id, outcome.Status, append([]string{}, outcome.Selected...), outcome.Text, outcome.Files, outcome.Reason})
		lines = []string{string(console.ASCII(data))}
	case outcome.Status == ring.Waiting:
		lines = []string{id}
	case strings.TrimSpace(outcome.Text) == "":
		lines = outcome.Selected
	default:
		lines = append(outcome.Selected, outcome.Text)
	}
	if len(lines) == 0 {
		return nil
	}
	text := strings.Join(lines, "\n")
	if isTerminal(os.Stdout) {
		text = ring.Reveal(text)
	}
	_, err := fmt.Println(text)
	return err
}

func exitFor(outcome ring.Outcome) error {
	switch outcome.Status {
	case ring.Answered, ring.Waiting:
		return nil
	case ring.Dismissed:
		return exitDismissed
	case ring.TimedOut:
		return exitTimedOut
	case ring.Withdrawn:
		return exitInterrupted
	case ring.NotShown, ring.Disabled:
		fmt.Fprintln(os.Stderr, "ring-mcp:", ring.RevealLine(outcome.String()))
		return exitNotShown
	}
	return errors.New(outcome.Reason)
}
