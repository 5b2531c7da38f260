package link

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestAFarRingLeadsToNoTerminalHere(t *testing.T) {
	far := ring.Origin{Project: "api", Branch: "main", Client: "Codex", Prompt: "go on", Terminal: &ring.TerminalIDs{Window: 1}}
	want := far.Portable()
	want.Host = "build-box"
	if got := (&farRings{host: want.Host}).restrict(ring.Request{Origin: far}, 0).Origin; got != want || got.Terminal != nil {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
