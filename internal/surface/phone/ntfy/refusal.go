package ntfy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	// allowanceCode is ntfy's for a visitor who has sent the day's last message.
	allowanceCode = 42908
	// refillTime is how long the public server takes to allow one more request.
	refillTime   = 5 * time.Second
	longestPause = 10 * time.Minute
)

// ErrAllowanceUsed means that the server takes no more messages today.
var ErrAllowanceUsed = &Refusal{Status: http.StatusTooManyRequests, Code: allowanceCode}

// A Refusal is an answer of the server other than success.
type Refusal struct {
	Status, Code int
	Words        string
	RetryAfter   time.Duration
}

func refusalOf(response *http.Response) *Refusal {
	var problem struct {
		Code  int
		Error string
	}
	_ = json.NewDecoder(io.LimitReader(response.Body, maxLine)).Decode(&problem) // a proxy's is not JSON
	if problem.Code == allowanceCode {
		return ErrAllowanceUsed
	}
	words := cmp.Or(problem.Error, http.StatusText(response.StatusCode))
	seconds, _ := strconv.ParseUint(response.Header.Get("Retry-After"), 10, 16) // without one, zero
	return &Refusal{response.StatusCode, problem.Code, ring.Shorten(ring.RevealLine(words), 120), time.Duration(seconds) * time.Second}
}

func (r *Refusal) Error() string {
	switch {
	case r.Code == allowanceCode:
		return "today's allowance of messages on the ntfy server is used up"
	case r.Status == http.StatusUnauthorized, r.Status == http.StatusForbidden:
		return "the ntfy server refuses access: pair again with a --token that may read and write the topics ring-*"
	case r.Status == http.StatusTooManyRequests:
		return fmt.Sprintf("the ntfy server is limiting requests (%s)", r.Words)
	}
	return fmt.Sprintf("the ntfy server answers %d (%s)", r.Status, r.Words)
}

// IsFinal reports whether the same request would be refused again later.
func IsFinal(err error) bool {
	r, refused := errors.AsType[*Refusal](err)
	return refused && r.Status < http.StatusInternalServerError && r.Status != http.StatusTooManyRequests
}

// Pause says how long to leave a server alone that has been failing for so long.
// site/pause.js in package phonepage has the page's rule.
func Pause(err error, failingFor time.Duration) time.Duration {
	r, refused := errors.AsType[*Refusal](err)
	switch {
	case !refused:
		return min(max(failingFor/2, time.Second/2), 15*time.Second)
	case r.Code == allowanceCode:
		return longestPause
	}
	// Refusals count towards a ban.
	return max(min(max(failingFor/2, refillTime), time.Minute), min(r.RetryAfter, longestPause))
}
