package ipc

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/google/uuid"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/sys/atomicfile"
)

// MaxFileSize bounds every file in the spool. The largest valid ring, with
// the longest reply and every character escaped, fits.
const MaxFileSize = 3 << 20

// errBrokenJSON marks a request that its writer may not have finished.
var errBrokenJSON = errors.New("the request is not valid JSON")

const responseVersion = 1

// A responseFile is an outcome, with its wording for the scripts that read it.
type responseFile struct {
	Version int `json:"version"`
	ring.Outcome
	Result string `json:"result"`
}

func parseRequest(data []byte) (request ring.Request, err error) {
	data, err = config.StandardJSON(data)
	if err != nil {
		return request, fmt.Errorf("%w: %w", errBrokenJSON, err)
	}
	// A newer format may have changed a field's type, so its version is the better error.
	if err := ring.Decode(data, &request); err != nil && request.Version <= ring.FormatVersion {
		return request, err
	}
	if request.Owner != "" && !isID(request.Owner) {
		return request, errors.New("owner must be the UUID of a lock in the spool: leave it out")
	}
	request.Options = request.AsShown(request.Options)
	return request, request.Validate()
}

func parseResponse(data []byte) (ring.Outcome, error) {
	response, err := parseJSON[responseFile](data)
	if err != nil {
		return ring.Outcome{}, err
	}
	return response.Outcome, response.Validate()
}

func parseTab(data []byte) (ring.Saved, error) {
	tab, err := parseJSON[ring.Saved](data)
	if err != nil {
		return ring.Saved{}, err
	}
	tab.Request.Options, tab.Draft.Selected = tab.Request.AsShown(tab.Request.Options), tab.Request.AsShown(tab.Draft.Selected)
	return tab, tab.Request.Validate()
}

func parseJSON[T any](data []byte) (value T, err error) {
	err = json.Unmarshal(data, &value)
	return value, err
}

// NewID returns a name for a ring or an owner.
func NewID() string { return uuid.NewString() }

func isID(name string) bool { return len(name) == 36 && uuid.Validate(name) == nil }

// checkOurs comes before opening a file, which would hang on a named pipe.
func checkOurs(path string) error {
	info, err := os.Lstat(path)
	if err == nil && (!info.Mode().IsRegular() || !isOurs(info)) {
		return fmt.Errorf("%s cannot be read: %w", path, errNotOurs)
	}
	return err
}

func read[T any](path string, parse func([]byte) (T, error)) (none T, err error) {
	if err := checkOurs(path); err != nil {
		return none, err
	}
	file, err := atomicfile.Open(path)
	if err != nil {
		return none, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if err != nil {
		return none, err
	}
	if len(data) > MaxFileSize {
		return none, fmt.Errorf("the file is over the limit of %d bytes: send less", MaxFileSize)
	}
	return parse(data)
}

func (s *Spool) write(path string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.create(func() error { return atomicfile.Write(path, append(data, '\n')) })
}
