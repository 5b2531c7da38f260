package mcpserver

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

const (
	maxLine  = mcp.DefaultMaxLineLength
	pipeSize = 64 << 10
	// maxBatch keeps a short line from asking for a huge reply.
	maxBatch = 10_000
	// lateCancelTime is how soon after a reply a cancel means that the client has
	// not read it. Some clients also cancel calls long after they have used the reply.
	lateCancelTime = 2 * time.Second
)

// stdio is the transport. Unlike the SDK's, it survives a garbage line, keeps
// ids as written and tool calls in order, and still replies after the input has ended.
type stdio struct {
	in     *bufio.Reader
	out    *os.File
	outMu  sync.Mutex
	parsed chan jsonrpc.Message
	closed context.Context
	close  context.CancelFunc

	mu      sync.Mutex
	changed *sync.Cond
	// unanswered holds the calls that the client still wants a reply to, each with its batch or nil.
	unanswered map[jsonrpc.ID]*batch
	// writing counts the replies that are being written, whose calls are no longer in unanswered.
	writing int
	// opening is the tool call that has yet to open its ring. The SDK runs calls
	// concurrently, so the next is held back to keep tabs in the order sent.
	opening *jsonrpc.Request
	// onLateCancel holds what to do if a call is cancelled although it has its reply.
	onLateCancel map[jsonrpc.ID]func()
}

func newStdio(in io.Reader, out *os.File) *stdio {
	c := &stdio{
		in: bufio.NewReaderSize(in, pipeSize), out: out, parsed: make(chan jsonrpc.Message),
		unanswered: map[jsonrpc.ID]*batch{}, onLateCancel: map[jsonrpc.ID]func(){},
	}
	c.changed = sync.NewCond(&c.mu)
	c.closed, c.close = context.WithCancel(context.Background())
	return c
}

func (c *stdio) Connect(context.Context) (mcp.Connection, error) {
	go c.readInput()
	return c, nil
}

func (c *stdio) SessionID() string { return "" }

func (c *stdio) Close() error {
	c.close()
	return nil
}

func (c *stdio) Read(context.Context) (jsonrpc.Message, error) {
	select {
	case message := <-c.parsed:
		return message, nil
	case <-c.closed.Done():
		return nil, io.EOF
	}
}

func (c *stdio) Write(_ context.Context, message jsonrpc.Message) error {
	response, ok := message.(*jsonrpc.Response)
	if !ok {
		line, err := jsonrpc.EncodeMessage(message)
		return errors.Join(err, c.writeLine(line))
	}
	line, err := encode(response)
	c.update(func() {
		line = c.endCall(response.ID, line)
		c.writing++
		if c.opening != nil && c.opening.ID == response.ID {
			c.opening = nil
		}
	})
	defer c.update(func() { c.writing-- })
	return errors.Join(err, c.writeLine(line))
}

// endCall ends a call with its reply, or with nil for a cancel. It returns the
// line that is now due, if any.
func (c *stdio) endCall(id jsonrpc.ID, reply []byte) []byte {
	group, wanted := c.unanswered[id]
	delete(c.unanswered, id)
	switch {
	case !wanted: // some clients drop the connection on a reply to a call they cancelled
		return nil
	case group != nil:
		return group.add(reply)
	}
	return reply
}

// letNextIn lets the next message in, and returns the tool call that held it
// back. A tool calls it once its ring is open.
func (c *stdio) letNextIn() (call *jsonrpc.Request) {
	c.update(func() { call, c.opening = c.opening, nil })
	return call
}

// ifUnread calls undo if the client cancels the call just as its reply is sent,
// and so never reads that reply.
func (c *stdio) ifUnread(id jsonrpc.ID, undo func()) {
	c.update(func() {
		if _, wanted := c.unanswered[id]; wanted {
			c.onLateCancel[id] = undo
			time.AfterFunc(lateCancelTime, func() { c.update(func() { delete(c.onLateCancel, id) }) })
		} else {
			undo()
		}
	})
}

// send is writeLine for the reader. A client that has gone is noticed elsewhere.
func (c *stdio) send(line []byte) { _ = c.writeLine(line) }

// writeLine writes nothing for nil.
func (c *stdio) writeLine(line []byte) error {
	if line == nil {
		return nil
	}
	c.outMu.Lock()
	defer c.outMu.Unlock()
	_, err := c.out.Write(append(line, '\n'))
	return err
}

func (c *stdio) update(change func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	change()
	c.changed.Broadcast()
}

func (c *stdio) await(ready func() bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for !ready() {
		c.changed.Wait()
	}
}
