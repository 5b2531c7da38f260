package mcpserver

import (
	"encoding/json"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment"
)

// paths is a list of them, or one alone as models often send it.
type paths []string

func (p *paths) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = []byte("[" + string(data) + "]")
	}
	return json.Unmarshal(data, (*[]string)(p))
}

// addAttachments reads the files that a call of the ring tool names.
func addAttachments(request *ring.Request, arguments []byte) error {
	var args struct {
		Attachments paths `json:"attachments"`
	}
	if err := ring.DecodeLeniently(arguments, &args); err != nil {
		return err
	}
	return attachment.Add(request, agent.ProjectDir(), args.Attachments)
}
