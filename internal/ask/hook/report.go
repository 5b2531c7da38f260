package hook

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment"
)

// report is the request for a turn's end, with the local pictures that it names.
func (h handler) report(took time.Duration, noReply string) ring.Request {
	last := strings.TrimSpace(h.LastMessage())
	report := ring.Question{
		Title:   fmt.Sprint("Finished after ", took.Round(time.Second)),
		Message: cmp.Or(last, "The turn ended without a message."),
	}
	if h.Kind == agent.TurnFailed {
		report.Title = "Stopped by an error"
	} else if last != "" {
		report = withHeadline(report)
	}
	if noReply != "" {
		report.Message = fmt.Sprintf("**Reply in the terminal:** %s.\n\n%s", noReply, report.Message)
		report.Options = []string{ring.OK}
	}
	report.Message = shortenMiddle(report.Message)
	request := h.request(ring.Request{Question: report, EndsTurn: true})
	_ = attachment.Add(&request, h.Folder, nil) // only a path can be refused
	return request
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
