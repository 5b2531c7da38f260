package wire

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

type note struct{ Text string }

func TestAnEndlessLineIsRefused(t *testing.T) {
	c := New[note](bytes.NewReader(make([]byte, 2*MaxLine)), io.Discard, Options{})
	if _, err := c.Next(t.Context(), time.Minute); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("got %v", err)
	}
}

func TestLastMessagesArriveAlthoughWritingHasFailed(t *testing.T) {
	closed, broken := io.Pipe()
	_ = closed.Close()
	c := New[note](strings.NewReader(`{"Text":"last words"}`+"\n"), broken, Options{})
	c.Send(note{"hello"})
	c.Flush(time.Minute)
	if m, err := c.Next(t.Context(), time.Minute); m.Text != "last words" {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestPingsKeepALinkUpAndSilenceCutsIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		near, far := net.Pipe()
		defer near.Close()
		a := New[note](near, near, Options{Mine: "a ", Theirs: "b ", Ping: "{}"})
		b := New[note](far, far, Options{Mine: "b ", Theirs: "a ", Ping: "{}"})
		b.Send(note{"hello"})
		<-a.Incoming
		if m, _ := a.Next(t.Context(), time.Hour); a.Err() != nil || m.Text != "" {
			t.Fatalf("after an hour: %v, %v", m, context.Cause(a))
		}
		b.Cut(nil)
		if _, err := a.Next(t.Context(), time.Hour); !errors.Is(err, errSilent) {
			t.Errorf("got %v", err)
		}
	})
}
