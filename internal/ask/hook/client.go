package hook

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// ClaudeCode is the client that a hook serves unless it is given another's name.
const ClaudeCode = "claude-code"

// A client adapts one coding agent to the rules for turns and prompts.
type client struct {
	title string
	// events says what each event that Ring registers for means.
	events map[string]kind
	// adapt fills in what the client words differently from Claude Code.
	adapt func(e *event, fields eventFields)
	// describe says what a prompt would let happen.
	describe func(e event) call
	// isUnattended recognises a run that no person waits for, such as a script's.
	isUnattended func(program process.ID) bool
	// terminal finds what tells of the terminal between events. It may be nil.
	terminal func(e event) terminal
	// lastMessage finds the end of a turn, if the event does not hold it. It may be nil.
	lastMessage func(e event) string

	// continuesByContext is set if added context continues a turn. Otherwise a block does.
	continuesByContext bool
	// promptTakesContext is set if a hook can add to a prompt. Otherwise late answers come at its turn's end.
	promptTakesContext bool
	// takesPromptsBack is set if the user can take a prompt back, and with it what a hook added.
	takesPromptsBack bool
	// maxReplies is how often in a row a turn can be continued. Zero is no limit.
	maxReplies int
	// toolsRenewReplies is set if a tool call starts that count anew.
	toolsRenewReplies bool

	// reportsUnanswered is set if the client itself says when a prompt has gone unanswered.
	reportsUnanswered bool
	// promptsAfterHook is set if the terminal shows a prompt only once its hook has ended.
	promptsAfterHook bool
	// denyAlso says what a denial does beyond its own call.
	denyAlso string
	// takesNoteAtOnce is set if a note can go with an Allow. Otherwise it follows the call.
	takesNoteAtOnce bool
}

func clientNamed(name string) (client, error) {
	switch name {
	case ClaudeCode:
		return claudeCode(), nil
	case "codex":
		return codex(), nil
	case "gemini":
		return gemini(), nil
	case "copilot":
		return copilot(), nil
	case "opencode":
		return openCode(), nil
	}
	return client{}, fmt.Errorf("there are no hooks for %q: run `ring-mcp setup --hooks` again", name)
}

// Events lists the events to register a client's hook for.
func Events(name string) []string {
	c, _ := clientNamed(name) // an unknown client has none
	return slices.Sorted(maps.Keys(c.events))
}

// dropsReplyAfter reports whether the client would drop a reply after that many in a row.
func (c client) dropsReplyAfter(replies int) bool { return c.maxReplies > 0 && replies >= c.maxReplies }

// wrap words an output for the client.
func (c client) wrap(e event, reply output) any {
	if e.kind == turnEnded && !c.continuesByContext {
		return map[string]string{"decision": "block", "reason": reply.Context}
	}
	reply.Event = e.Name
	return map[string]output{"hookSpecificOutput": reply}
}

// hasArg reports whether a program was given one of the words, alone or as word=value.
func hasArg(program process.ID, words ...string) bool {
	return slices.ContainsFunc(program.Args(), func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return slices.Contains(words, name)
	})
}

// isOneShot recognises a terminal program that answers one prompt and exits.
func isOneShot(program process.ID) bool {
	return hasArg(program, "-p", "--prompt") || program.LacksTerminal()
}
