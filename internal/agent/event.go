package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// A Kind is what an event means, whichever client sent it.
type Kind int

// The kinds of events.
const (
	Ignored     Kind = iota
	TurnStarted      // by the user's prompt
	TurnWoken        // by something else, such as finished background work
	TurnEnded        // and a reply could continue it
	TurnFailed       // by an error
	Stopped          // a subagent has finished, or the user has interrupted the turn
	Prompted         // a prompt shows that Ring can answer
	Blocked          // something shows that only the terminal can answer
	Unblocked        // that has been answered
	ToolEnded        // whether or not it succeeded
	Unsent           // a reply could not be sent: Prompt has it, and Message the cause
	SessionEnded
)

// An Event is what a client writes to a hook's stdin.
type Event struct {
	Client          Client
	Kind            Kind
	Session, Folder string
	// Subagent is empty for the session's own agent.
	Subagent string
	// At is when the hook read it.
	At time.Time

	Prompt string
	// Turn is the same for a prompt and for those that are queued while it runs. It may be empty.
	Turn string

	Tool string
	// Call identifies a tool call before and after it runs. It is empty if the
	// client does not say which call a prompt is for.
	Call string
	// Result is the tool's, as JSON.
	Result string

	// Message is the client's own description of a prompt.
	Message string
	// NeedsPermission tells a permission that blocks the terminal from a question or a form.
	NeedsPermission bool
	// MayRetry is set for an error after which the client may try again. The
	// terminal counts as blocked only if it has not.
	MayRetry bool
	// IsReviewed is set if a model decides the prompt, and the terminal shows none meanwhile.
	IsReviewed bool

	// Continued is set if a hook has already continued this turn.
	Continued bool
	// Paused is set if the turn ended only to wait for work that will end too.
	Paused bool
	// MayWake is set if something other than the user may start the next turn.
	MayWake bool

	name, transcript, lastMessage string
	input                         arguments
	// fields are the members of the event's JSON object.
	fields map[string]gjson.Result
}

// Read takes valid JSON or nothing, with Claude Code's names for the fields, which
// most clients share. It uses gjson because a hook follows every tool call, whose
// event may hold a whole file, and encoding/json takes several times as long over that.
func (c Client) Read(payload string) (Event, error) {
	root := gjson.Parse(payload)
	if !root.IsObject() {
		return Event{}, fmt.Errorf("stdin is not a hook event of %s, which is one JSON object", c.Title)
	}
	fields := root.Map()
	e := Event{
		Client:      c,
		Kind:        c.Events[fields["hook_event_name"].Str],
		Session:     fields["session_id"].Str,
		Folder:      fields["cwd"].Str,
		Subagent:    fields["agent_id"].Str,
		Prompt:      fields["prompt"].Str,
		Tool:        fields["tool_name"].Str,
		Result:      fields["tool_response"].Raw,
		Message:     fields["message"].Str,
		Continued:   fields["stop_hook_active"].Bool(),
		name:        fields["hook_event_name"].Str,
		transcript:  fields["transcript_path"].Str,
		lastMessage: fields["last_assistant_message"].Str,
		input:       argumentsOf(fields["tool_input"]),
		fields:      fields,
		At:          time.Now(),
	}
	c.adapt(&e)
	if e.Session == "" {
		e.Kind = Ignored
	}
	return e, nil
}

// CanSend reports whether the session can be sent a prompt while it is idle. Its turns need no holding then.
func (e Event) CanSend() bool { return e.Client.canSend != nil && e.Client.canSend() }

// Send gives the session a message from its user, which waits if a turn is running.
func (e Event) Send(ctx context.Context, program process.ID, text string) error {
	const limit = 30 * time.Second
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return e.Client.send(ctx, e, program, text)
}

// TurnStart is zero unless the client may start a turn without an event, and has noted when.
func (e Event) TurnStart() time.Time {
	if e.Client.turnStart == nil {
		return time.Time{}
	}
	return e.Client.turnStart(e)
}

// MovedFrom is the id that the session had before it went on under this one, or is empty.
func (e Event) MovedFrom() string {
	if e.Client.movedFrom == nil {
		return ""
	}
	return e.Client.movedFrom(e)
}

// RingArguments returns the input of a call of Ring's tools, whatever its server is called.
func (e Event) RingArguments() (arguments []byte, isRing bool) {
	tool := strings.TrimSuffix(e.Tool, "_wait")
	if strings.HasSuffix(tool, "_ring") || strings.HasSuffix(tool, "-ring") {
		return []byte(e.fields["tool_input"].Raw), true
	}
	return nil, false
}

// arguments are a tool's input, by name.
type arguments map[string]json.RawMessage

// argumentsOf also takes the bare text that some tools get, such as a patch.
func argumentsOf(value gjson.Result) arguments {
	if value.Type == gjson.Null {
		return nil
	}
	if !value.IsObject() {
		return arguments{"input": json.RawMessage(value.Raw)}
	}
	input := arguments{}
	for name, argument := range value.ForEach {
		input[name.Str] = json.RawMessage(argument.Raw)
	}
	return input
}

// callOf names a call by its tool and by the part of its input that cannot change.
func callOf(tool string, fixed any) string {
	canonical, _ := json.Marshal(fixed) // it was read as JSON
	return tool + string(canonical)
}

func joinLines(texts gjson.Result) string {
	var lines []string
	for _, text := range texts.Array() {
		lines = append(lines, text.Str)
	}
	return strings.Join(lines, "\n")
}

// A Reply is what a hook tells its client. The zero value says nothing.
type Reply struct {
	Decision *Decision `json:"decision,omitempty"`
	// Context is text for the model.
	Context string `json:"additionalContext,omitempty"`
}

// A Decision ends a prompt.
type Decision struct {
	Behavior string       `json:"behavior"`
	Message  string       `json:"message,omitempty"`
	Input    arguments    `json:"updatedInput,omitzero"`
	Updates  []suggestion `json:"updatedPermissions,omitempty"`
}

const allow = "allow"

// Deny refuses a call, and tells the model why.
func Deny(why string) *Decision { return &Decision{Behavior: "deny", Message: why} }

// Allows is false for nil, which leaves the prompt to the terminal.
func (d *Decision) Allows() bool { return d != nil && d.Behavior == allow }

// Output is the reply in the form that the client reads as JSON.
func (e Event) Output(reply Reply) any {
	if e.Kind == TurnEnded && !e.Client.ContinuesByContext {
		return map[string]string{"decision": "block", "reason": reply.Context}
	}
	type named struct {
		Reply
		Event string `json:"hookEventName"`
	}
	return map[string]named{"hookSpecificOutput": {reply, e.name}}
}
