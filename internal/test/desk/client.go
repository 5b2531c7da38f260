//go:build linux

package desk

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"
)

// Args is a JSON object.
type Args = map[string]any

// A Client talks MCP, line by line, to a server that it started.
type Client struct {
	*Process
	input  io.WriteCloser
	output io.Closer

	mu    sync.Mutex
	calls []*Call
	other []string
}

// A Call is a request that may not have its reply yet.
type Call struct {
	client *Client
	id     int
	done   chan struct{}
	reply  Reply
}

// A Reply is the server's response, with the parts of a tool result decoded.
type Reply struct {
	Line    string
	Texts   []string
	IsError bool
}

// Client starts ring-mcp, with any further NAME=value pairs, as Claude Code.
func (d *Desk) Client(env ...string) *Client {
	d.T.Helper()
	cmd := d.Command("ring-mcp")
	cmd.Env = append(cmd.Env, env...)
	return d.Connect(cmd, "claude-code")
}

// Connect starts a server and initialises it as the named client.
func (d *Desk) Connect(cmd *exec.Cmd, name string) *Client {
	d.T.Helper()
	input, err := cmd.StdinPipe()
	Must(d.T, err)
	output, serverEnd, err := os.Pipe()
	Must(d.T, err)
	defer serverEnd.Close()
	cmd.Stdout = serverEnd
	c := &Client{Process: d.Start(cmd), input: input, output: output}
	go c.listen(output)
	c.Request("initialize", Args{"protocolVersion": "2025-06-18", "capabilities": Args{}, "clientInfo": Args{"name": name, "version": "1"}}).Reply()
	c.notify("notifications/initialized", Args{})
	return c
}

// Ring calls the tool ring.
func (c *Client) Ring(args Args) *Call { return c.Tool("ring", args) }

// Tool calls a tool, with a progress token.
func (c *Client) Tool(name string, args any) *Call {
	return c.Request("tools/call", Args{"name": name, "arguments": args, "_meta": Args{"progressToken": "token"}})
}

// Request sends any request.
func (c *Client) Request(method string, params any) *Call {
	c.mu.Lock()
	call := &Call{client: c, id: len(c.calls) + 1, done: make(chan struct{})}
	c.calls = append(c.calls, call)
	c.mu.Unlock()
	c.send(Args{"jsonrpc": "2.0", "id": call.id, "method": method, "params": params})
	return call
}

// CallLine encodes a tool call for SendLine. Its reply is among the Other lines.
func CallLine(tool string, args Args) string {
	line, _ := json.Marshal(Args{"jsonrpc": "2.0", "id": "line", "method": "tools/call", "params": Args{"name": tool, "arguments": args}})
	return string(line)
}

// SendLine writes a line as it is. A server that has gone does not get it.
func (c *Client) SendLine(line string) { _, _ = io.WriteString(c.input, line+"\n") }

// HangUp closes both pipes, as the death of a client does.
func (c *Client) HangUp() {
	_ = c.input.Close()
	_ = c.output.Close()
}

// Other returns the lines that were not the first reply to a request.
func (c *Client) Other() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.other
}

func (c *Client) notify(method string, params any) {
	c.send(Args{"jsonrpc": "2.0", "method": method, "params": params})
}

func (c *Client) send(message Args) {
	line, _ := json.Marshal(message)
	c.SendLine(string(line))
}

func (c *Client) listen(output io.ReadCloser) {
	defer output.Close()
	lines := bufio.NewScanner(output)
	lines.Buffer(nil, 16<<20)
	for lines.Scan() {
		id, reply := ParseReply(lines.Text())
		c.mu.Lock()
		if id > 0 && id <= len(c.calls) && !c.calls[id-1].IsDone() {
			c.calls[id-1].reply = reply
			close(c.calls[id-1].done)
		} else {
			c.other = append(c.other, reply.Line)
		}
		c.mu.Unlock()
	}
}

// ParseReply reads one line of a server's output. The id is 0 if it has none.
func ParseReply(line string) (id int, reply Reply) {
	var message struct {
		ID     int
		Result struct {
			Content []struct{ Text string }
			IsError bool
		}
	}
	_ = json.Unmarshal([]byte(line), &message)
	reply = Reply{Line: line, IsError: message.Result.IsError}
	for _, block := range message.Result.Content {
		reply.Texts = append(reply.Texts, block.Text)
	}
	return message.ID, reply
}

// Done closes when the reply has come.
func (c *Call) Done() <-chan struct{} { return c.done }

// IsDone reports whether the reply has come.
func (c *Call) IsDone() bool {
	select {
	case <-c.done:
		return true
	default:
		return false
	}
}

// Cancel tells the server that the client has stopped waiting.
func (c *Call) Cancel() { c.client.notify("notifications/cancelled", Args{"requestId": c.id}) }

// Reply waits for the reply.
func (c *Call) Reply() Reply {
	t := c.client.desk.T
	t.Helper()
	select {
	case <-c.done:
	case <-time.After(Patience):
		t.Fatalf("gave up waiting for a reply; the server said: %s", &c.client.Err)
	}
	return c.reply
}

// Text waits for a result of exactly one text block that is not an error.
func (c *Call) Text() string {
	t := c.client.desk.T
	t.Helper()
	reply := c.Reply()
	if len(reply.Texts) != 1 || reply.IsError {
		t.Fatalf("want one text block and no error, got %s", reply.Line)
	}
	return reply.Texts[0]
}

// Expect waits for exactly that result.
func (c *Call) Expect(want string) {
	t := c.client.desk.T
	t.Helper()
	if got := c.Text(); got != want {
		t.Fatalf("result:\n got %q\nwant %q", got, want)
	}
}

// Titled is a ring with a text field, and any further name and value pairs.
func Titled(title string, pairs ...any) Args {
	args := Args{"title": title, "message": "About " + title}
	for pair := range slices.Chunk(pairs, 2) {
		args[pair[0].(string)] = pair[1]
	}
	return args
}
