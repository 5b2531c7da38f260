package mcpserver

import (
	"fmt"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const instructions = `The user often walks away while you work, and will not see a question or a report in the chat. ` +
	`The ring tool sounds a bell and shows a window on their desktop, and returns their answer.

Call ring:
- whenever you need input, a decision or approval to go on;
- when a build, a test run or a deployment has finished;
- when a feature or any long task is done;
- when an error blocks you.

Do not ring during quick back-and-forth chat, when the user is plainly at the keyboard. Ring once per event.

Write a message that makes sense to someone who has not read the conversation. Offer options when the answers are few. ` +
	`A dismissal or a timeout is not consent. If a result says that the ring is still waiting, call ring_wait with its id.`

type object = map[string]any

func ringTool() *mcp.Tool {
	text := func(limit int, description string) object {
		// Codex hides maxLength from its model.
		description += fmt.Sprintf(" Up to %d characters.", limit)
		return object{"type": "string", "minLength": 1, "maxLength": limit, "description": description}
	}
	return tool("ring", "Ring the user",
		"Ring a bell and show the user a question or a report in an always-on-top window, then wait for their answer. "+
			"Use it when you need input or a decision, after a build, test run or deployment, when a feature or long task is finished, "+
			"and when an error blocks you. Do not use it during quick back-and-forth chat.",
		[]string{"title", "message"}, object{
			"title":   text(ring.MaxTitle, "A few words that say what happened or what you need."),
			"message": text(ring.MaxMessage, "The question or report, in Markdown."),
			"details": object{
				"type": "string", "maxLength": ring.MaxDetails,
				"description": "A long report, plan, table or diff block, in Markdown, shown below the message.",
			},
			"attachments": object{
				"type": "array", "maxItems": ring.MaxFiles, "items": object{"type": "string"},
				"description": fmt.Sprintf("Paths of up to %d local files to show the user, such as screenshots (PNG, JPEG, GIF, WebP) or logs.", ring.MaxFiles),
			},
			"options": object{
				"type": "array", "maxItems": ring.MaxOptions, "items": text(ring.MaxOption, "One choice."),
				"description": fmt.Sprintf("Up to %d choices to pick from. Without them the user types a reply.", ring.MaxOptions),
			},
			"selectionMode": object{
				"type": "string", "enum": []string{ring.Single, ring.Multiple}, "default": ring.Multiple,
				"description": "Whether the user picks one option or any number.",
			},
			"allowText": object{
				"type": "boolean", "default": false,
				"description": "With options, show the note field from the start. The user can answer in words either way.",
			},
			"timeoutMs": object{
				"type": "integer", "minimum": 0, "maximum": ring.MaxTimeoutMs,
				"description": fmt.Sprintf("Give up after this many milliseconds (%d to %d); 0 waits forever. Usually leave it out.",
					ring.MinTimeoutMs, ring.MaxTimeoutMs),
			},
			"wait": object{
				"type": "boolean", "default": true,
				"description": "If false, return the ring's id at once so that you can keep working. Collect the answer with ring_wait.",
			},
		})
}

func waitTool() *mcp.Tool {
	return tool("ring_wait", "Wait for a ring",
		"Wait for the user's answer to an earlier ring: one sent with wait: false, or one whose result said it is still waiting. "+
			"If the user has answered already, it returns at once.",
		[]string{"id"}, object{"id": object{"type": "string", "description": "The id that ring returned."}})
}

func tool(name, title, description string, required []string, properties object) *mcp.Tool {
	return &mcp.Tool{
		Name: name, Title: title, Description: description,
		InputSchema: object{"type": "object", "properties": properties, "required": required},
		// Claude Code hides a tool behind a search without the first, and
		// refuses it in plan mode without the second.
		Meta:        mcp.Meta{"anthropic/alwaysLoad": true},
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
	}
}
