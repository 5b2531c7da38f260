package hook

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/sha256"
	"encoding/json"
	"os"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
	"github.com/ring-mcp/ring-mcp/internal/sys/goback"
)

const lastPromptFile = "asked"

// lastPrompt is what the session's tabs need to know of the user's last prompt.
type lastPrompt struct {
	Prompt string
	// Window had the keyboard, so it is the one that the prompt was typed in.
	Window uint64
}

// recordPrompt reports no failure, since a tab then only shows less.
func (h handler) recordPrompt() {
	h.state.writeLastPrompt(lastPrompt{startOf(h.Prompt), goback.FrontWindow()})
}

// recordReply makes a reply in Ring the last thing that the user asked.
func (h handler) recordReply(text string) {
	h.state.writeLastPrompt(lastPrompt{startOf(text), h.state.readLastPrompt().Window})
}

// origin names the client's process and not this one, which may be a copy in the background.
func (h handler) origin() ring.Origin {
	last := h.state.readLastPrompt()
	origin := ask.From(h.client.title, h.program, h.Folder)
	origin.Prompt = last.Prompt
	if origin.Terminal != nil {
		origin.Terminal.Window = last.Window
	}
	return origin
}

// startOf is as much of a prompt as a tab shows, on one line.
func startOf(prompt string) string {
	var start strings.Builder
	for word := range strings.FieldsSeq(prompt) {
		if start.Len() > 4*ring.MaxPrompt { // enough bytes for any characters
			break
		}
		start.WriteString(word + " ")
	}
	return ring.Shorten(strings.TrimSpace(start.String()), ring.MaxPrompt)
}

// seal is keyed by the session's id, which Ring stores nowhere. The file goes
// when the session ends, but a client that is killed leaves it behind.
func (s state) seal() cipher.AEAD {
	key := sha256.Sum256([]byte("asked\x00" + s.session))
	block, _ := aes.NewCipher(key[:]) // neither fails for a key of this size
	seal, _ := cipher.NewGCMWithRandomNonce(block)
	return seal
}

func (s state) writeLastPrompt(prompt lastPrompt) {
	text, _ := json.Marshal(prompt)
	if atomicfile.Write(s.path(lastPromptFile), s.seal().Seal(nil, nil, text, nil)) != nil {
		s.remove(lastPromptFile) // an older prompt would mislead
	}
}

func (s state) readLastPrompt() (prompt lastPrompt) {
	sealed, _ := os.ReadFile(s.path(lastPromptFile))
	if text, err := s.seal().Open(nil, nil, sealed, nil); err == nil {
		_ = json.Unmarshal(text, &prompt)
	}
	return prompt
}
