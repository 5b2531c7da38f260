// Package wire carries messages between two of Ring's processes, one JSON
// object to a line. Surfaces use it to reach the daemon, and attach its relay.
package wire

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// MaxLine holds the largest ring with the longest reply.
	MaxLine = 4 << 20
	// maxQueue has room for several messages about every ring, so it is full
	// only if the other end is not reading.
	maxQueue = 20_000

	// PingInterval and SilenceLimit apply where Options.Ping is set.
	PingInterval = 5 * time.Second
	SilenceLimit = 20 * time.Second
)

var errSilent = fmt.Errorf("nothing was heard for %v", SilenceLimit)

// Options suit a connection to a stream that others write to, or that can go silent.
type Options struct {
	// Mine and Theirs mark each end's lines. Lines without the mark are passed over.
	Mine, Theirs string
	// Ping is a line that is sent when nothing else has been, and never delivered.
	Ping string
}

// A Conn is one connection. Its context ends, with the cause, when the
// connection breaks and every message that came before has been taken.
type Conn[M any] struct {
	context.Context
	Cut      context.CancelCauseFunc
	Incoming chan M

	options Options
	queued  chan struct{}
	mu      sync.Mutex
	queue   []outgoing[M]
}

// An outgoing is a message, or else a channel to close once all before it are written.
type outgoing[M any] struct {
	message M
	flushed chan struct{}
}

// New starts to read and write. The caller closes the streams when it is done.
func New[M any](r io.Reader, w io.Writer, options Options) *Conn[M] {
	c := &Conn[M]{Incoming: make(chan M), options: options, queued: make(chan struct{}, 1)}
	c.Context, c.Cut = context.WithCancelCause(context.Background())
	go func() { c.Cut(c.read(r)) }()
	go c.write(w)
	return c
}

// Send never blocks.
func (c *Conn[M]) Send(m M) { c.enqueue(outgoing[M]{message: m}) }

// Flush waits until all that was sent is written, for at most limit.
func (c *Conn[M]) Flush(limit time.Duration) {
	flushed := make(chan struct{})
	c.enqueue(outgoing[M]{flushed: flushed})
	select {
	case <-flushed:
	case <-c.Done():
	case <-time.After(limit):
	}
}

// Next returns the next message, or why none came.
func (c *Conn[M]) Next(ctx context.Context, limit time.Duration) (none M, err error) {
	select {
	case m := <-c.Incoming:
		return m, nil
	case <-c.Done():
		return none, context.Cause(c)
	case <-ctx.Done():
		return none, ctx.Err()
	case <-time.After(limit):
		return none, fmt.Errorf("nothing was heard for %v", limit)
	}
}

func (c *Conn[M]) enqueue(next outgoing[M]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.queue) >= maxQueue {
		c.Cut(errors.New("the other end has stopped reading"))
		return
	}
	c.queue = append(c.queue, next)
	select {
	case c.queued <- struct{}{}:
	default:
	}
}

func (c *Conn[M]) takeQueue() (queue []outgoing[M]) {
	c.mu.Lock()
	defer c.mu.Unlock()
	queue, c.queue = c.queue, nil
	return queue
}

// write leaves it to read to notice a broken stream, so that the other end's
// last messages still arrive. It is silent until it is given a message, in case
// a login script reads its input.
func (c *Conn[M]) write(w io.Writer) {
	out := bufio.NewWriter(w)
	var idle <-chan time.Time
	for {
		select {
		case <-c.queued:
		case <-idle:
			fmt.Fprintln(out, c.options.Mine+c.options.Ping)
		case <-c.Done():
			return
		}
		for _, next := range c.takeQueue() {
			if next.flushed == nil {
				_ = Write(out, c.options.Mine, next.message)
				continue
			}
			_ = out.Flush()
			close(next.flushed)
		}
		_ = out.Flush()
		if c.options.Ping != "" {
			idle = time.After(PingInterval)
		}
	}
}

// Write writes one message, after its mark.
func Write(w io.Writer, mark string, m any) error {
	line, err := json.Marshal(m)
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", mark, line)
	}
	return err
}

func (c *Conn[M]) read(r io.Reader) error {
	alive := &heartbeat{Reader: r}
	defer alive.stop()
	lines := bufio.NewScanner(alive)
	lines.Buffer(nil, MaxLine)
	for lines.Scan() {
		start := bytes.Index(lines.Bytes(), []byte(c.options.Theirs+"{"))
		if start < 0 {
			continue
		}
		line := lines.Bytes()[start+len(c.options.Theirs):]
		// Silence counts from the first message, since a login may take its time.
		if c.options.Ping != "" {
			alive.start(func() { c.Cut(errSilent) })
		}
		if string(line) == c.options.Ping {
			continue
		}
		var m M
		if json.Unmarshal(line, &m) != nil {
			return errors.New("the other end sent a broken message")
		}
		select {
		case c.Incoming <- m:
		case <-c.Done():
			return nil
		}
	}
	return cmp.Or(lines.Err(), io.EOF)
}

// A heartbeat takes any byte as a sign of life, so that a long message on a
// slow link is not mistaken for silence.
type heartbeat struct {
	io.Reader
	timer *time.Timer
}

func (h *heartbeat) start(silent func()) {
	if h.timer == nil {
		h.timer = time.AfterFunc(SilenceLimit, silent)
	}
}

func (h *heartbeat) stop() {
	if h.timer != nil {
		h.timer.Stop()
	}
}

func (h *heartbeat) Read(p []byte) (int, error) {
	n, err := h.Reader.Read(p)
	if h.timer != nil {
		h.timer.Reset(SilenceLimit)
	}
	return n, err
}
