package mcpserver

import (
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A reply is a tool's result in the making.
type reply struct {
	mcp.CallToolResult
	// told holds the rings that it tells of, in case the client never reads it.
	told []*record
	// files are those that its text names.
	files []ring.File
}

func (r *reply) add(text string) {
	if len(r.Content) > 0 { // some clients join blocks with nothing between
		text = "\n\n" + text
	}
	r.Content = append(r.Content, &mcp.TextContent{Text: text})
}

func (r *reply) addOutcome(own *record) {
	outcome := own.wait.Collect()
	r.add(outcome.String())
	r.files = append(r.files, outcome.Files...)
	r.IsError = outcome.Status == ring.Refused
	r.told = append(r.told, own)
}

// addLate carries an earlier ring's outcome only if it is known to be this conversation's.
func (r *reply) addLate(late *record) {
	title := late.wait.Request.Title
	id := late.wait.ID
	if late.conversation != "" {
		r.add(ring.Earlier(title, id, late.wait.Collect()))
		r.files = append(r.files, late.wait.Outcome().Files...)
	} else {
		r.add(fmt.Sprintf("The earlier ring %q ended while no call was waiting for it. It may be another chat's. "+
			"Only if you asked it in this chat, call ring_wait with id %s for its result.", title, id))
	}
	r.told = append(r.told, late)
}
