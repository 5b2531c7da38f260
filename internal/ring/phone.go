package ring

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
)

// A Push says whether the phone is to notify the person of a ring. The zero value is not yet.
type Push string

// The values of Push.
const (
	PushHeld   Push = "held"    // only the phone has the ring, but these are quiet hours
	PushIfIdle Push = "if-idle" // unless the person is using another program on the desktop
	PushNow    Push = "now"
)

// Digest stands for the ring with that id, and all that it says.
func (r Request) Digest(id string) string {
	r.Created = r.Created.UTC()
	sum := sha256.New()
	_ = json.NewEncoder(sum).Encode([]any{id, r}) // a request was JSON before
	return hex.EncodeToString(sum.Sum(nil))
}
