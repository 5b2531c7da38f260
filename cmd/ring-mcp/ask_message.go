package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/console"
)

const (
	noMessage = "(no output)"
	cutNotice = "(The input was longer than 200,000 characters. This is its end.)"
	// keptBytes holds the longest message in any encoding, with room for colour codes.
	keptBytes = 4 << 20
)

// A message is the text that ask shows.
type message struct {
	text string
	// hadColors marks the output of a program, which is not Markdown.
	hadColors bool
	isCut     bool
}

// newMessage makes any text fit a ring. Of a long one it keeps the end, where a log has its result.
func newMessage(text string, isCut bool) message {
	plain := ring.StripColors(text)
	m := message{text: plain, hadColors: plain != text, isCut: isCut || utf8.RuneCountInString(plain) > ring.MaxDetails}
	if strings.TrimSpace(plain) == "" {
		m.text = noMessage
	}
	if m.isCut {
		m.text = cutNotice + "\n\n" + lastLines(m.text, ring.MaxDetails-len(cutNotice+"\n\n"))
	}
	return m
}

// lastLines returns up to limit characters, from the start of a line if one is near.
func lastLines(text string, limit int) string {
	const near = 1000
	characters := []rune(text)
	if len(characters) <= limit {
		return text
	}
	characters = characters[len(characters)-limit:]
	return string(characters[1+slices.Index(characters[:near], '\n'):])
}

func readMessage(ctx context.Context, in *os.File) (message, error) {
	if isTerminal(in) {
		return message{}, errors.New("there is no message: give --message, or pipe one in")
	}
	var input tail
	read := make(chan error, 1)
	go func() {
		_, err := io.Copy(&input, in)
		read <- err
	}()
	select {
	case <-ctx.Done():
		return message{}, ctx.Err()
	case err := <-read:
		if err != nil {
			return message{}, err
		}
	}
	text, err := console.Decode(input.data)
	if err != nil {
		return message{}, fmt.Errorf("the message on stdin: %w", err)
	}
	return newMessage(strings.TrimRight(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), " \t\n"), input.isCut), nil
}

// A tail keeps the end of what is written to it, in a form that can still be decoded.
type tail struct {
	data  []byte
	isCut bool
}

func (t *tail) Write(more []byte) (int, error) {
	t.data = append(t.data, more...)
	if len(t.data) < 2*keptBytes {
		return len(more), nil
	}
	from, to := 0, keptBytes
	if bytes.HasPrefix(t.data, []byte("\xff\xfe")) || bytes.HasPrefix(t.data, []byte("\xfe\xff")) {
		from = 2 // UTF-16 needs its byte-order mark
	} else {
		for to < keptBytes+utf8.UTFMax && !utf8.RuneStart(t.data[to]) {
			to++
		}
	}
	t.data = slices.Delete(t.data, from, to)
	t.isCut = true
	return len(more), nil
}
