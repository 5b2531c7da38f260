// Package hook answers the hook events of coding agents: it rings when a long
// turn ends, a prompt goes unanswered, or the agent asks a question.
//
// Package agent says what an event means, and package session what is to be
// done about it. This package does that: it waits, rings and words the reply.
//
// Each event runs in a new process. A process that may ring stays until it has an
// answer, or leaves a copy in the background if the client must not wait for it.
// If the user answers in the terminal instead, a later event's process
// tells it so through the session's record: see follow.
package hook

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/attention"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/session"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
	"github.com/ring-mcp/ring-mcp/internal/sys/seat"
	"github.com/ring-mcp/ring-mcp/internal/sys/terminals"
)

// maxEvent is far above any event: the largest hold a file or an image.
const maxEvent = 64 << 20

// The first words of what a hook tells the model.
const (
	replyLead  = "The user read your last message in Ring and replied:"
	noteLead   = "The user allowed this call in Ring, with this note:"
	answerLead = "The user has answered in Ring what you had asked there and were not waiting for."
)

// A handler deals with one event.
type handler struct {
	agent.Event
	session  session.Session
	settings config.Settings
	// program is the client's process.
	program process.ID
	payload string
	out     *os.File
	log     io.Writer
}

// Run reads one event of the named client and writes the reply, if there is
// one. After an error, which may be a panic, it has decided nothing.
func Run(ctx context.Context, name string, in io.Reader, out *os.File, log io.Writer) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error: %v", cause)
		}
	}()
	client, _ := agent.Named(name)
	if client.Events == nil {
		return fmt.Errorf("there are no hooks for %q: run `ring-mcp setup --hooks` again", name)
	}
	h := handler{payload: readEvent(in), program: findProgram(), out: out, log: log}
	h.Event, err = client.Read(h.payload)
	if err != nil || h.Kind == agent.Ignored || isEcho(h.Event) || client.Audience(h.program) == agent.Script {
		return err
	}
	if h.settings, err = config.Read(); err != nil || h.settings.Disabled {
		return err
	}
	if holdsClient := client.PromptsAfterHook || h.MayRetry; h.Kind == agent.Blocked && holdsClient && !IsInBackground() {
		return h.continueInBackground()
	}
	if h.session, err = session.Open(h.Session); err != nil {
		return err
	}
	if turn, found := findHandover(); found {
		return h.takeOver(ctx, turn)
	}
	if h.Kind == agent.Unsent {
		h.returnReply(ctx, h.Prompt, h.Message)
		return nil
	}
	reply, err := h.handle(ctx)
	if err != nil || reply == (agent.Reply{}) {
		return err
	}
	return json.NewEncoder(out).Encode(h.Output(reply))
}

// takeOver does in the background what the hook has left to its copy.
func (h handler) takeOver(ctx context.Context, turn handover) error {
	switch h.At = turn.At; {
	case h.Kind == agent.TurnStarted:
		return h.noteTyping(ctx, turn.Waiter)
	case turn.NoReply == "":
		return h.followIdle(ctx, turn)
	}
	return h.followNotice(ctx, h.watch(ctx, turn.InSight), turn)
}

// readEvent returns the first JSON value, or nothing. It does not wait for the input to end, since a client may leave it open.
func readEvent(in io.Reader) string {
	var event json.RawMessage
	_ = json.NewDecoder(io.LimitReader(in, maxEvent)).Decode(&event) // Client.Read refuses an empty one
	return strings.ToValidUTF8(string(event), "\uFFFD")
}

// isEcho recognises Ring's own words, which some clients report as a new prompt.
func isEcho(e agent.Event) bool {
	starts := func(lead string) bool { return strings.HasPrefix(e.Prompt, lead) }
	return (e.Kind == agent.TurnStarted || e.Kind == agent.TurnWoken) && slices.ContainsFunc([]string{replyLead, noteLead, answerLead}, starts)
}

func (h handler) handle(ctx context.Context) (agent.Reply, error) {
	facts := session.Facts{Hook: fmt.Sprint(os.Getpid(), "-", time.Now().UnixNano()), Attention: h.settings.Attention}
	var err error
	if facts.LongTurn, err = config.LongTurn(); err != nil {
		fmt.Fprintln(h.log, "ring-mcp:", err)
	}
	if h.Kind == agent.TurnStarted {
		facts.Sealed = h.session.Seal(session.Prompt{Prompt: startOf(h.Prompt), Window: seat.Front()})
	}
	if h.Kind == agent.TurnEnded {
		facts.TurnStart = h.TurnStart()
	}
	action, err := h.session.Step(h.Event, facts)
	if h.Kind == agent.TurnStarted && action.Waiter.ID != "" {
		_ = h.handOver(handover{Waiter: action.Waiter}) // a failure must not cost the answers
	}
	if action.Waiter.ID == "" || h.Kind == agent.TurnStarted {
		return agent.Reply{Context: paragraphs(after(noteLead, action.Note), wordAnswers(action.Answers))}, err
	}
	if h.Kind != agent.Prompted && h.Kind != agent.Blocked {
		return h.endTurn(ctx, action)
	}
	defer h.leave(action.Waiter)
	ctx, told, cancel := h.wait(ctx, action.Waiter)
	defer cancel()
	if h.Kind == agent.Prompted {
		return h.askPrompt(ctx, action, told)
	}
	h.noticeBlock(ctx)
	return agent.Reply{}, nil
}

// watch follows the person, unless the setting is off.
func (h handler) watch(ctx context.Context, inSight time.Time) *attention.Watch {
	if !h.settings.Attention {
		return &attention.Watch{}
	}
	record, _ := h.session.Read() // without one, only the terminal tells of their last keys
	return attention.Start(ctx, h.terminalIDs(), record.Typed, inSight)
}

func (h handler) terminalIDs() *ring.TerminalIDs {
	ids := terminals.IDs(h.program)
	if ids != nil {
		ids.Window = h.session.LastPrompt().Window
	}
	return ids
}

func (h handler) isClientRunning() bool {
	_, isRunning := h.program.Status()
	return isRunning
}

// request adds what all rings from hooks share. It names the client's process
// and not this one, which may be a copy in the background.
func (h handler) request(r ring.Request) ring.Request {
	last := h.session.LastPrompt()
	r.Origin = ask.From(h.Client.Title, h.program, h.Folder)
	r.Origin.Prompt = last.Prompt
	if r.Origin.Terminal != nil {
		r.Origin.Terminal.Window = last.Window
	}
	r.Title, r.TimeoutMs, r.Version = ring.Shorten(r.Title, ring.MaxTitle), h.settings.TimeoutMs, ring.FormatVersion
	return r
}

// startOf is as much of a prompt as a tab shows, on one line.
func startOf(prompt string) string {
	const enough = 16 << 10 // bytes, so that a pasted file costs nothing
	return ring.Shorten(strings.Join(strings.Fields(prompt[:min(len(prompt), enough)]), " "), ring.MaxPrompt)
}

func wordAnswers(answers []session.Answer) string {
	var parts []string
	for _, answer := range answers {
		parts = append(parts, ring.Earlier(answer.Title, answer.ID, answer.Outcome))
	}
	return after(answerLead, paragraphs(parts...))
}

// after is empty if the text is.
func after(lead, text string) string {
	if isBlank(text) {
		return ""
	}
	return paragraphs(lead, text)
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, isBlank), "\n\n")
}

func isBlank(text string) bool { return strings.TrimSpace(text) == "" }
