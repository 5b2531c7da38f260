// Package agent holds all that Ring knows of each client: where its config is,
// how it treats a call, what its hook events mean and how to read its transcript.
// Other packages ask a Client what it can do, never which one it is.
//
// To add a client, write a file like zed.go or codex.go, and name it in All.
package agent

import (
	"cmp"
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// Default is the client that setup and hooks serve unless they are given another's name.
const Default = "claude-code"

// All lists the clients, in the order in which setup names them. It reads no file.
func All() []Client {
	return []Client{claudeCode(), codex(), gemini(), copilot(), openCode(), cursor(), vsCode(), claudeDesktop(), zed()}
}

// A Client is a program that can start Ring.
type Client struct {
	// Name is for the command line, and Title for people.
	Name, Title string
	// Config looks at the disk, so it is left until setup needs it.
	Config func() Config

	// CallLimitMs is set where a call has a limit that cannot be lifted.
	CallLimitMs ring.Millis
	// CancelsAfterReading is set if it cancels every call once it has the reply.
	CancelsAfterReading bool
	// FindCall is for a client that does not say when a call is cancelled. It returns the
	// call's id in the transcript, and a function that waits to see it cancelled, or nil.
	FindCall func(tool string, arguments []byte) (id string, awaitCancel func(context.Context) bool)

	Hooks

	// mcpNames are what it calls itself to a server. A final * stands for any text.
	mcpNames []string
	// sessionKey and callKey name the entries of a call's _meta that hold its session's id, and its own.
	sessionKey, callKey string
	// shellVariables are set in the shells that it runs, and projectVariable names the project's folder.
	shellVariables  []string
	projectVariable string
	isInSandbox     func() bool
}

// Hooks says how a client's hooks behave. It is zero if Ring uses none.
type Hooks struct {
	// Events says what each event that Ring registers for means.
	Events map[string]Kind
	// Audience tells a session that a person started from a script's run.
	Audience func(program process.ID) Audience

	// ContinuesByContext is set if added context continues a turn. Otherwise a block does.
	ContinuesByContext bool
	// PromptTakesContext is set if a hook can add to a prompt. Otherwise late answers come at its turn's end.
	PromptTakesContext bool
	// MaxReplies is how often in a row a turn can be continued. Zero is no limit.
	MaxReplies int
	// ToolsRenewReplies is set if a tool call starts that count anew.
	ToolsRenewReplies bool
	// ReportsUnanswered is set if the client itself says when a prompt has gone unanswered.
	ReportsUnanswered bool
	// PromptsAfterHook is set if the terminal shows a prompt only once its hook has ended.
	PromptsAfterHook bool
	// HoldsNothing is set if the client goes idle without waiting for the hook of a turn's end, and takes its reply later.
	HoldsNothing bool
	// ReportsQueueLate is set if a queued prompt is reported when its turn starts. With HidesQueue, nothing shows it before.
	ReportsQueueLate, HidesQueue bool
	// TakesNoteAtOnce is set if a note can go with an Allow. Otherwise it follows the call.
	TakesNoteAtOnce bool
	// DenyAlso says what a denial does beyond its own call.
	DenyAlso string

	// adapt fills in what the client words differently from Claude Code.
	adapt  func(e *Event)
	course course
	// The rest may be nil. See the methods of Event.
	describe     func(d *describer, e Event)
	canSend      func() bool
	send         func(ctx context.Context, e Event, program process.ID, text string) error
	turnStart    func(e Event) time.Time
	movedFrom    func(e Event) string
	terminal     func(e Event) Terminal
	lastMessage  func(e Event) string
	wasTakenBack func(transcript, text string, sent time.Time) bool
}

// TakesPromptsBack reports whether the user can take a prompt back, and with it what a hook added.
func (h Hooks) TakesPromptsBack() bool { return h.wasTakenBack != nil }

func find(fits func(Client) bool) (c Client, found bool) {
	all := All()
	if i := slices.IndexFunc(all, fits); i >= 0 {
		return all[i], true
	}
	return Client{}, false
}

// Named finds a client by its name on the command line.
func Named(name string) (c Client, found bool) {
	return find(func(c Client) bool { return c.Name == name })
}

// Calling finds a client by what it tells a server. Of an unknown one, only the title is set.
func Calling(name, title string) Client {
	fits := func(pattern string) bool {
		start, isOpen := strings.CutSuffix(pattern, "*")
		return name == pattern || isOpen && strings.HasPrefix(name, start)
	}
	c, _ := find(func(c Client) bool { return slices.ContainsFunc(c.mcpNames, fits) })
	c.Title = cmp.Or(c.Title, title, name)
	return c
}

// Caller reads what a call's _meta says of its session, or of its own id in the transcript.
func (c Client) Caller(meta map[string]any) (session, call string) {
	session, _ = meta[c.sessionKey].(string)
	call, _ = meta[c.callKey].(string)
	return session, call
}

// ProjectDir is the project's folder if a client names one. Else it is empty.
func ProjectDir() string {
	c, _ := find(func(c Client) bool { return isSet(c.projectVariable) })
	return os.Getenv(c.projectVariable)
}

// ShellVariable names a variable that marks this process as run by a coding agent, or is empty.
func ShellVariable() string {
	c, _ := find(func(c Client) bool { return slices.ContainsFunc(c.shellVariables, isSet) })
	for _, name := range append(c.shellVariables, "AI_AGENT") {
		if isSet(name) {
			return name
		}
	}
	return ""
}

// Sandbox names the coding agent's sandbox that this process runs in, or is
// empty. What starts in one shares its limits, and on Linux ends with its command.
func Sandbox() string {
	if c, found := find(func(c Client) bool { return c.isInSandbox != nil && c.isInSandbox() }); found {
		return c.Title + "'s sandbox"
	}
	return ""
}

func isSet(variable string) bool { return os.Getenv(variable) != "" }
