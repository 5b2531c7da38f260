package hook

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/sys/process"
)

// openCode reads the events that Ring's plugin passes on. The plugin ends a
// prompt's hook when the terminal has answered.
func openCode() client {
	return client{
		title: "OpenCode",
		events: map[string]kind{
			"chat.message":       turnStarted,
			"permission.asked":   prompted,
			"question.asked":     blocked,
			"tool.execute.after": toolEnded,
			"session.idle":       turnEnded,
			"session.deleted":    sessionEnded,
		},
		describe:        describeOpenCode,
		denyAlso:        "Deny also rejects any other prompt that waits in this session.",
		adapt:           adaptOpenCode,
		isUnattended:    func(program process.ID) bool { return hasArg(program, "run") },
		takesNoteAtOnce: true,
	}
}

func adaptOpenCode(e *event, fields eventFields) {
	details := fields["details"]
	e.call = details.Get("id").Str
	switch e.kind {
	case turnStarted:
		e.Prompt = openCodeText(details)
		if len(details.Get("parts.#(synthetic==true)#").Array()) == len(details.Get("parts").Array()) {
			e.kind = turnWoken
		}
	case prompted:
		e.Tool = cmp.Or(e.Tool, details.Get("permission").Str)
		e.details = details
	case blocked:
		e.Message = joinLines(details.Get("questions.#.question"))
		e.Input, e.Tool = nil, ""
	case turnEnded:
		adaptOpenCodeEnd(e, details)
	}
}

func adaptOpenCodeEnd(e *event, last gjson.Result) {
	e.LastMessage = openCodeText(last)
	failure := last.Get("info.error")
	switch {
	case failure.Get("name").Str == "MessageAbortedError" || last.Get("info.role").Str != "assistant":
		e.kind = agentStopped
	case failure.Exists():
		e.LastMessage = failure.Get("data.message").Str
		e.kind = turnFailed
	case last.Get("info.finish").Str == "tool-calls": // the user rejected one
		e.kind = agentStopped
	}
}

func openCodeText(message gjson.Result) string {
	return joinLines(message.Get(`parts.#(type=="text")#.text`))
}

func joinLines(texts gjson.Result) string {
	var lines []string
	for _, text := range texts.Array() {
		lines = append(lines, text.Str)
	}
	return strings.Join(lines, "\n")
}
