package mcpserver

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

func (c *stdio) readInput() {
	defer c.close()
	awaitHangUp := process.WatchHangUp(c.out)
	for {
		line, err := c.readLine()
		line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		if len(line) > 0 {
			c.receiveLine(line)
		}
		if errors.Is(err, bufio.ErrTooLong) {
			c.send(refusal(jsonrpc.ID{}, jsonrpc.CodeParseError, fmt.Errorf("the line is over the limit of %d bytes", maxLine)))
		} else if err != nil {
			break
		}
	}
	// A killed client closes the input just as printf does, but also stops reading.
	go func() {
		awaitHangUp()
		c.close()
	}()
	c.await(func() bool { return len(c.unanswered)+c.writing == 0 })
}

// readLine skips a line that is too long without holding it in memory.
func (c *stdio) readLine() (line []byte, err error) {
	size := 0
	for err = bufio.ErrBufferFull; errors.Is(err, bufio.ErrBufferFull); {
		var part []byte
		part, err = c.in.ReadSlice('\n')
		size += len(part)
		if size <= maxLine {
			line = append(line, part...)
		}
	}
	if size > maxLine {
		return nil, bufio.ErrTooLong
	}
	return line, err
}

func (c *stdio) receiveLine(line []byte) {
	var messages []json.RawMessage
	switch {
	case !json.Valid(line):
		c.send(refusal(jsonrpc.ID{}, jsonrpc.CodeParseError, errors.New("the line is not JSON")))
	case line[0] != '[' || json.Unmarshal(line, &messages) != nil || len(messages) == 0:
		c.send(c.receive(line, nil))
	case len(messages) > maxBatch:
		c.send(refusal(jsonrpc.ID{}, jsonrpc.CodeInvalidRequest, fmt.Errorf("the batch is over the limit of %d messages", maxBatch)))
	default:
		c.receiveBatch(messages)
	}
}

func (c *stdio) receiveBatch(messages []json.RawMessage) {
	group := &batch{open: 1}
	for _, message := range messages {
		if refused := c.receive(message, group); refused != nil {
			c.update(func() { group.replies = append(group.replies, refused) })
		}
	}
	var line []byte
	c.update(func() { line = group.add(nil) })
	c.send(line)
}

// receive passes one message to the SDK, or returns its refusal.
func (c *stdio) receive(data []byte, group *batch) (refused []byte) {
	message, id, err := decode(data)
	if err != nil {
		return refusal(id, jsonrpc.CodeInvalidRequest, err)
	}
	request, ok := message.(*jsonrpc.Request)
	switch {
	case !ok: // a response, but Ring makes no calls
		return nil
	case request.IsCall() && !c.track(request, group):
		// With the id, this would pass for the first call's reply.
		return refusal(jsonrpc.ID{}, jsonrpc.CodeInvalidRequest, fmt.Errorf("the id %v is already in use", id.Raw()))
	case !request.IsCall() && request.Method == "notifications/cancelled":
		c.cancel(readCancel(request))
	}
	select {
	case c.parsed <- message:
		c.await(func() bool { return c.opening == nil })
	case <-c.closed.Done():
	}
	return nil
}

// track reports whether the call's id is free.
func (c *stdio) track(call *jsonrpc.Request, group *batch) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, inUse := c.unanswered[call.ID]; inUse {
		return false
	}
	c.unanswered[call.ID] = group
	if group != nil {
		group.open++
	}
	if call.Method == "tools/call" {
		c.opening = call
	}
	return true
}

func (c *stdio) cancel(id jsonrpc.ID) {
	var rest []byte // of its batch
	c.update(func() {
		if undo := c.onLateCancel[id]; undo != nil {
			undo()
		}
		delete(c.onLateCancel, id)
		rest = c.endCall(id, nil)
	})
	c.send(rest)
}
