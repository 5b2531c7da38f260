package hook

import (
	"cmp"
)

func gemini() client {
	return client{
		title: "Gemini CLI",
		events: map[string]kind{
			"BeforeAgent":  turnStarted,
			"Notification": blocked,
			"AfterTool":    toolEnded,
			"AfterAgent":   turnEnded,
			"SessionEnd":   sessionEnded,
		},
		describe:           describeGemini,
		adapt:              adaptGemini,
		promptTakesContext: true,
		takesPromptsBack:   true,
		isUnattended:       isOneShot,
		terminal:           func(e event) terminal { return terminal{e.Transcript, geminiStatus} },
		lastMessage:        geminiLastMessage,
		maxReplies:         99,
		toolsRenewReplies:  true,
		promptsAfterHook:   true,
	}
}

func adaptGemini(e *event, fields eventFields) {
	switch {
	case e.kind == turnEnded:
		e.LastMessage = fields["prompt_response"].Str
	case e.kind == blocked && e.Notification != "ToolPermission":
		e.kind = ignored
	case e.kind == blocked:
		details := fields["details"]
		e.needsPermission = details.Get("type").Str != "ask_user"
		e.details = details
		e.Input = argumentsOf(details.Get("{command,serverName,toolName,prompt}"))
		if kind := details.Get("type").Str; kind != "exec" && kind != "edit" {
			e.Message = details.Get("title").Str
		}
	}
}

func describeGemini(e event) call {
	d := e.describer()
	switch {
	case d.has("command"):
		d.command()
	case e.details.Get("filePath").Exists():
		d.patch(hunksOf(e.details.Get("fileDiff").Str))
		d.question = "Edit " + d.name(e.details.Get("filePath").Str) + "?"
	default:
		d.anyTool("")
	}
	return d.finish()
}

// geminiLastMessage prefers the transcript, since the event joins all that the model said in the turn.
func geminiLastMessage(e event) string {
	return cmp.Or(lastEntry(readEnd(e.Transcript), "type", "gemini").Get("content").Str, e.LastMessage)
}

// geminiStatus notices Esc, which neither ends a hook nor sends an event.
func geminiStatus(transcript string) status {
	last := lastEntry(transcript, "type", "user", "gemini", "info")
	if last.Get("type").Str == "info" && last.Get("content").Str == "Request cancelled." {
		return interrupted
	}
	return unknown
}
