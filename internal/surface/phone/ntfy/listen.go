package ntfy

import (
	"bufio"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	// silenceLimit is more than two of the server's usual keepalives.
	silenceLimit = 100 * time.Second
	storeLimit   = 3 * time.Second
	maxLine      = 32 << 10
	// maxIncoming holds the longest reply, with every character escaped.
	maxIncoming = 1 << 20
)

// A Message is what was published on a topic.
type Message struct {
	ID string
	// Age is how long the server says it kept the message before this connection.
	Age time.Duration
	// Data is nil if the message is not one that Send could have made.
	Data []byte
}

type event struct {
	ID, Event, Message string
	Time               int64
	Attachment         *struct{ Size int64 }
}

// Listen passes on the topic's messages after the one with that id, or all that
// the server has. It calls opened first, and returns why the connection ended.
func (c *Client) Listen(ctx context.Context, topic, after string, opened func(), got func(Message)) error {
	isOpen := false
	err := c.read(ctx, topic+"/json?", after, func() {
		if !isOpen {
			isOpen = true
			opened()
		}
	}, got)
	if !isOpen && errors.Is(err, errEnded) {
		return errNotNtfy
	}
	return err
}

// Poll is Listen for the messages that the server has now. It returns nil after the last.
func (c *Client) Poll(ctx context.Context, topic, after string, got func(Message)) error {
	if err := c.read(ctx, topic+"/json?poll=1&", after, func() {}, got); !errors.Is(err, errEnded) {
		return err
	}
	return nil
}

func (c *Client) read(ctx context.Context, path, after string, opened func(), got func(Message)) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	silence := time.AfterFunc(replyLimit, func() { cancel(errSilent) })
	defer silence.Stop()
	if !isID(after) {
		after = "all"
	}
	stream, err := c.do(ctx, http.MethodGet, path+"since="+after, nil)
	if err != nil {
		return err
	}
	defer stream.Body.Close()
	openedAt, _ := http.ParseTime(stream.Header.Get("Date")) // without one, every message is new
	err = readEvents(stream.Body, func(e event) error {
		silence.Reset(silenceLimit)
		if e.Event == "open" {
			openedAt = time.Unix(e.Time, 0)
			opened()
		}
		if e.Event != "message" || !isID(e.ID) {
			return nil
		}
		age := max(0, openedAt.Sub(time.Unix(e.Time, 0)))
		data, err := c.content(ctx, e, age <= time.Second)
		if err == nil {
			got(Message{e.ID, age, data})
		}
		return err
	})
	return cmp.Or(context.Cause(ctx), err)
}

var errEnded = unreachable(io.EOF)

// readEvents passes over a line that is too long or no event. To fail on it
// would let anyone who knows the topic keep all later messages from being read.
func readEvents(stream io.Reader, each func(event) error) error {
	lines := bufio.NewReaderSize(stream, maxLine)
	for isRest := false; ; {
		line, goesOn, err := lines.ReadLine()
		if errors.Is(err, io.EOF) {
			return errEnded
		}
		if err != nil {
			return unreachable(err)
		}
		var e event
		if !isRest && !goesOn && json.Unmarshal(line, &e) == nil {
			if err := each(e); err != nil {
				return err
			}
		}
		isRest = goesOn
	}
}

// content fails only if another try may succeed.
func (c *Client) content(ctx context.Context, e event, isNew bool) ([]byte, error) {
	if e.Attachment == nil {
		if data, err := base64.StdEncoding.DecodeString(e.Message); err == nil {
			return data, nil
		}
		return nil, nil
	}
	if e.Attachment.Size <= 0 || e.Attachment.Size > maxIncoming {
		return nil, nil
	}
	ctx, cancel := withTimeFor(ctx, int(e.Attachment.Size))
	defer cancel()
	file, err := c.do(ctx, http.MethodGet, "file/"+e.ID, nil)
	// The server announces a message before it has stored it, and until then denies having its file.
	for pause := 10 * time.Millisecond; isNew && IsFinal(err) && pause < storeLimit; pause *= 4 {
		time.Sleep(pause)
		file, err = c.do(ctx, http.MethodGet, "file/"+e.ID, nil)
	}
	if IsFinal(err) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	defer file.Body.Close()
	return io.ReadAll(io.LimitReader(file.Body, maxIncoming))
}

func isID(id string) bool {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	return len(id) == 12 && strings.Trim(id, letters) == ""
}

// HasForgotten reports whether the server says that it keeps no message of the topic.
func (c *Client) HasForgotten(ctx context.Context, topic string) bool {
	ctx, cancel := withTimeFor(ctx, 0)
	defer cancel()
	kept, err := c.do(ctx, http.MethodGet, topic+"/json?poll=1", nil)
	if err != nil {
		return false
	}
	defer kept.Body.Close()
	_, err = io.ReadFull(kept.Body, make([]byte, 1))
	return errors.Is(err, io.EOF)
}

// Probe sends data to a topic, and waits for it to come back.
func (c *Client) Probe(ctx context.Context, topic string, data []byte) error {
	ctx, cancel := context.WithTimeoutCause(ctx, 2*replyLimit, errors.New("the ntfy server takes messages, but does not deliver them: see that no proxy before it buffers"))
	defer cancel()
	ctx, finish := context.WithCancelCause(ctx)
	defer finish(nil)
	errDelivered := errors.New("it came back")
	send := func() {
		if _, err := c.Send(ctx, topic, data); err != nil {
			finish(err)
		}
	}
	err := c.Listen(ctx, topic, "", send, func(m Message) {
		if string(m.Data) == string(data) {
			finish(errDelivered)
		}
	})
	if errors.Is(err, errDelivered) {
		return nil
	}
	return err
}
