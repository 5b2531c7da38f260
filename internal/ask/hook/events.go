package hook

import (
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tidwall/gjson"
)

// A kind is what an event means, whichever client sent it.
type kind int

const (
	ignored      kind = iota
	turnStarted       // by the user's prompt
	turnWoken         // by something else, such as finished background work
	turnEnded         // and a reply could continue it
	turnFailed        // by an error
	agentStopped      // a subagent has finished, or the user has interrupted the turn
	prompted          // a prompt shows that Ring can answer
	blocked           // something shows that only the terminal can answer
	unblocked         // that has been answered
	toolEnded         // whether or not it succeeded
	sessionEnded
)

// An event is what a client writes to a hook's stdin.
type event struct {
	Name       string
	Session    string
	Folder     string
	Transcript string
	// Agent is empty unless the event is a subagent's.
	Agent string

	Prompt string

	Tool  string
	Input arguments
	// Result is the tool's, as JSON.
	Result      string
	Suggestions []json.RawMessage

	Notification string
	// Message is the client's own description of a prompt.
	Message string

	LastMessage string
	// Continued is set if a hook has already continued this turn.
	Continued bool

	kind kind
	// details is what else the client says of a prompt.
	details gjson.Result
	// sent is the client's own timestamp, in RFC 3339.
	sent string
	// turn is the same for a prompt and for those that are queued while it runs. It may be empty.
	turn string
	// call identifies a tool call before and after it runs. It is empty if the
	// client does not say which call a prompt is for.
	call string
	// needsPermission tells a permission that blocks the terminal from a question or a form.
	needsPermission bool
	// mayRetry is set for an error after which the client may try again. The
	// terminal counts as blocked only if it has not.
	mayRetry bool
	// paused is set if the turn ended only to wait for work that will end too.
	paused bool
	// mayWake is set if something other than the user may start the next turn.
	mayWake bool
}

// read takes valid JSON or nothing, with Claude Code's names for the fields, which
// most clients share. It uses gjson because a hook follows every tool call, whose
// event may hold a whole file, and encoding/json takes several times as long over that.
func (c client) read(payload string) (event, error) {
	root := gjson.Parse(payload)
	if !root.IsObject() {
		return event{}, fmt.Errorf("stdin is not a hook event of %s, which is one JSON object of up to %d MiB", c.title, maxEvent>>20)
	}
	fields := root.Map()
	e := event{
		Name:         fields["hook_event_name"].Str,
		Session:      fields["session_id"].Str,
		Folder:       fields["cwd"].Str,
		Transcript:   fields["transcript_path"].Str,
		Agent:        fields["agent_id"].Str,
		Prompt:       fields["prompt"].Str,
		Tool:         fields["tool_name"].Str,
		Input:        argumentsOf(fields["tool_input"]),
		Result:       fields["tool_response"].Raw,
		Notification: fields["notification_type"].Str,
		Message:      fields["message"].Str,
		LastMessage:  fields["last_assistant_message"].Str,
		Continued:    fields["stop_hook_active"].Bool(),
	}
	for _, suggestion := range fields["permission_suggestions"].Array() {
		e.Suggestions = append(e.Suggestions, json.RawMessage(suggestion.Raw))
	}
	e.kind = c.events[e.Name]
	c.adapt(&e, fields)
	// Some clients report Ring's own words as a new prompt.
	isEcho := strings.HasPrefix(e.Prompt, replyLead) || strings.HasPrefix(e.Prompt, noteLead) || strings.HasPrefix(e.Prompt, answerLead)
	if e.Session == "" || e.kind == turnStarted && isEcho {
		e.kind = ignored
	}
	return e, nil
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

// eventFields are the members of an event's JSON object.
type eventFields = map[string]gjson.Result

// callOf names a call by its tool and by the part of its input that cannot change.
func callOf(tool string, fixed any) string {
	canonical, _ := json.Marshal(fixed) // it was read as JSON
	return tool + string(canonical)
}

// An output is what a hook tells its client. The zero value says nothing.
type output struct {
	Decision *decision `json:"decision,omitempty"`
	// Context is text for the model.
	Context string `json:"additionalContext,omitempty"`
	// Event is filled in last.
	Event string `json:"hookEventName"`
}

type decision struct {
	Behavior string       `json:"behavior"`
	Message  string       `json:"message,omitempty"`
	Input    arguments    `json:"updatedInput,omitzero"`
	Updates  []suggestion `json:"updatedPermissions,omitempty"`
}
