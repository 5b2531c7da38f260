package hook

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// endTool takes the call's tab away, and delivers the note that it was allowed with.
func (h handler) endTool() (output, error) {
	if h.Agent == "" && h.client.toolsRenewReplies {
		h.state.unset(stops)
	}
	if h.terminal.status() != prompting {
		h.state.unset(declined)
		h.state.withdraw(h.Agent, blockTopic)
	}
	if h.isRing() {
		if err := h.recordOwnRing(); err != nil {
			return output{}, err
		}
	}
	return noteOutput(h.state.endCall(h.Agent, h.call)), nil
}

// isRing reports whether the tool is one of Ring's, whatever its server is called.
func (e event) isRing() bool {
	return slices.ContainsFunc([]string{"_ring", "-ring"}, func(end string) bool {
		return strings.HasSuffix(strings.TrimSuffix(e.Tool, "_wait"), end)
	})
}

// recordOwnRing lets the agent's ring stand for the end of its turn, but only if
// the user has seen it or its tab is still open.
func (h handler) recordOwnRing() error {
	says := func(status ring.Status) bool { // the first two words tell the results apart
		words := strings.Fields(ring.Outcome{Status: status}.String())
		return strings.Contains(h.Result, words[0]+" "+words[1])
	}
	if id := ring.FindLeftOpen(h.Result); id != "" {
		title := ring.Shorten(gjson.ParseBytes(h.Input["title"]).String(), ring.MaxTitle)
		return errors.Join(h.state.remember(id, title), h.state.set(rang))
	}
	wasSeen := !says(ring.TimedOut) && (says(ring.Answered) || says(ring.Dismissed))
	if !wasSeen {
		h.state.unset(rang)
		return nil
	}
	return h.state.set(rang)
}
