package link

import (
	"context"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// desktopEnd returns a function that gives the desktop a message, and returns its replies.
func desktopEnd(t *testing.T) (send func(message) []message) {
	silent, _ := io.Pipe()
	from, to := io.Pipe()
	near, far := newConn(silent, to, attachMark, relayMark), newConn(from, io.Discard, relayMark, attachMark)
	t.Cleanup(func() {
		near.Cut(nil)
		_, _ = silent.Close(), to.Close()
	})
	f := &farRings{host: "box", rings: map[string]*farRing{}}
	f.reconnected()
	return func(m message) (replies []message) {
		f.receive(near, m, 0)
		near.Send(message{Kind: bye})
		for {
			reply, err := far.Next(context.Background(), time.Minute)
			if err != nil || reply.Kind == bye {
				return replies
			}
			replies = append(replies, reply)
		}
	}
}

func withAttachments(id string, count int, size int64) message {
	list := slices.Repeat([]ring.Attachment{{Name: id + ".png", Size: size, Copied: size}}, count)
	return message{Kind: opened, ID: id, Request: ring.Request{Question: ring.Question{Title: "T", Message: "M"}, Attachments: list}}
}

func expectOne(t *testing.T, replies []message, kind kind, reason string) {
	t.Helper()
	if len(replies) != 1 || replies[0].Kind != kind || !strings.Contains(replies[0].Outcome.Reason, reason) || len(replies[0].Chunk.Data) > 0 {
		t.Fatalf("got %+v, want %s and %q", replies, kind, reason)
	}
}

func TestAFarMachineHoldsOnlySoManyBytes(t *testing.T) {
	send := desktopEnd(t)
	expectOne(t, send(withAttachments("first", 8, ring.MaxFileBytes)), fetch, "")
	expectOne(t, send(withAttachments("second", 3, ring.MaxFileBytes)), ended, `"second.png", this machine would have over 200 MB`)
	expectOne(t, send(withAttachments("negative", 1, -1)), ended, "negative.png")
	expectOne(t, send(message{Kind: cancelled, ID: "first"}), ended, "")
	expectOne(t, send(withAttachments("second", 3, ring.MaxFileBytes)), fetch, "")
}

func TestNoMoreIsTakenThanWasAnnounced(t *testing.T) {
	send := desktopEnd(t)
	expectOne(t, send(withAttachments("a", 1, 4)), fetch, "")
	if replies := send(message{Kind: fetched, ID: "a", Chunk: chunk{Offset: 2, Data: []byte("x")}}); len(replies) > 0 {
		t.Errorf("a chunk that was not asked for got %+v", replies)
	}
	expectOne(t, send(message{Kind: fetched, ID: "a", Chunk: chunk{Data: []byte("abc")}}), fetch, "")
	expectOne(t, send(message{Kind: fetched, ID: "a", Chunk: chunk{Offset: 3, Data: []byte("de")}}), ended, "a.png")
	expectOne(t, send(message{Kind: fetch, ID: "../../pasted"}), fetched, "")
}

func TestAnAnswerCrossesWithoutThisDesktopsPaths(t *testing.T) {
	answer := ring.Outcome{Status: ring.Answered, Draft: ring.Draft{Text: "see", Files: []ring.File{{Name: "a.pdf", Path: "/home/ada/a.pdf"}}}}
	if sent := forFarSide(answer.ForCaller()); sent.Text != "see" || sent.Files[0].Path != "" {
		t.Errorf("got %+v", sent)
	}
}
