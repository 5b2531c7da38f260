// Package hook answers the hook events of coding agents: it rings when a long
// turn ends, a prompt goes unanswered, or the agent asks a question.
//
// The rules are in turn.go, prompt.go and notice.go. Each agent has a small
// file that says what its events mean and what it can do: see client.
//
// Each event runs in a new process. A process that rings stays until it has an
// answer. If the user answers in the terminal instead, a later event's process
// tells it so through the session's folder: see state and waiter.
package hook

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/internal/sys/process/hangup"
)

// maxEvent is far above any event: the largest hold a file or an image.
const maxEvent = 64 << 20

// A handler deals with one event.
type handler struct {
	event
	rings
	client   client
	state    state
	terminal terminal
	// program is the client's process.
	program process.ID
	// payload is the event as it came.
	payload string
	out     *os.File
}

// Run reads one event of the named client and writes the reply, if there is
// one. After an error, which may be a panic, it has decided nothing.
func Run(ctx context.Context, name string, in io.Reader, out *os.File, log io.Writer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	c, err := clientNamed(name)
	if err != nil {
		return err
	}
	payload := readEvent(in)
	h := handler{client: c, program: findProgram(), payload: payload, out: out}
	h.event, err = c.read(payload)
	if err != nil || h.kind == ignored || c.isUnattended(h.program) {
		return err
	}
	h.rings, err = newRings(log)
	if err != nil || h.disabled {
		return err
	}
	h.state, err = openState(h.Session)
	if err != nil {
		return err
	}
	if h.client.terminal != nil {
		h.terminal = h.client.terminal(h.event)
	}
	reply, err := h.handle(ctx)
	if err != nil || reply == (output{}) {
		return err
	}
	if text, isReply := strings.CutPrefix(reply.Context, replyLead); isReply {
		h.recordReply(text)
	}
	return json.NewEncoder(out).Encode(h.client.wrap(h.event, reply))
}

// readEvent returns the first JSON value, or nothing. It does not wait for the input to end, since a client may leave it open.
func readEvent(in io.Reader) string {
	var event json.RawMessage
	_ = json.NewDecoder(io.LimitReader(in, maxEvent)).Decode(&event) // client.read refuses an empty one
	return strings.ToValidUTF8(string(event), "\uFFFD")
}

func (h handler) handle(ctx context.Context) (output, error) {
	switch h.kind {
	case turnStarted, turnWoken:
		return h.takePrompt()
	case turnEnded, turnFailed:
		return h.endTurn(ctx)
	case prompted:
		return h.askPrompt(ctx)
	case blocked:
		return output{}, h.noticeBlock(ctx)
	case unblocked:
		h.state.withdraw(h.Agent, blockTopic)
	case toolEnded:
		return h.endTool()
	case agentStopped:
		h.state.endAgent(h.Agent)
	case sessionEnded:
		h.state.clear()
	}
	return output{}, nil
}

// wait lists this process as waiting on a topic. The context ends when a later
// event withdraws it, or the client has gone.
func (h handler) wait(ctx context.Context, topic string) (context.Context, *waiter, error) {
	ctx, cancel := context.WithCancel(ctx)
	w, err := h.state.addWaiter(h.Agent, topic, cancel)
	if err != nil {
		return nil, nil, err
	}
	if IsInBackground() {
		return ctx, w, nil
	}
	awaitHangUp := hangup.Watch(h.out)
	go func() {
		awaitHangUp()
		cancel()
	}()
	return ctx, w, nil
}

func (h handler) request(question ring.Question) ring.Request {
	return h.newRequest(h.origin(), question)
}

// shortenMiddle shortens a message that is over the limit, and says so. It keeps both
// ends, since a report opens with its result and closes with its question.
func shortenMiddle(message string) string {
	text := []rune(message)
	if len(text) <= ring.MaxDetails {
		return message
	}
	const kept = ring.MaxDetails/2 - 60
	head := string(text[:kept])
	tail := string(text[len(text)-kept:])
	// After a cut inside a code block, text would show as code and code as text.
	const fence = "```"
	if strings.Count(head, fence)%2 == 1 {
		head += "\n" + fence
	}
	if strings.Count(tail, fence)%2 == 1 {
		tail = fence + "\n" + tail
	}
	return fmt.Sprintf("%s\n\n**[… %d characters left out: the terminal has them …]**\n\n%s", head, len(text)-2*kept, tail)
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
