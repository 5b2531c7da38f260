// Package config reads every setting, and what the environment says about the
// user's desktop. It recovers the variables that many MCP clients strip.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	disabledVariable  = "RING_DISABLED"
	timeoutVariable   = "RING_TIMEOUT_MS"
	callLimitVariable = "RING_CALL_LIMIT_MS"
	longTurnVariable  = "RING_LONG_TURN_MS"
	attentionVariable = "RING_ATTENTION"
	spoolDirVariable  = "RING_SPOOL_DIR"

	defaultLongTurn = 30 * time.Second
)

// Settings are what an asker needs: the variables, and the file's timeout and attention. See Choices for the rest.
type Settings struct {
	Disabled bool
	// TimeoutMs is for questions that name no timeout.
	TimeoutMs ring.Millis
	// CallLimitMs is nil unless the user has named the client's limit.
	CallLimitMs *ring.Millis
	Attention   bool
}

// Read reports every variable that has a bad value. A mistake in the settings file is no error.
func Read() (Settings, error) {
	return readVariables(ReadFile().Choices)
}

// CheckVariables returns Read's error, without the cost of reading the file.
func CheckVariables() error {
	_, err := readVariables(Choices{})
	return err
}

func readVariables(file Choices) (settings Settings, err error) {
	if text := value(disabledVariable); text != "" {
		settings.Disabled, err = strconv.ParseBool(text)
		if err != nil {
			err = fmt.Errorf("%s must be 1 or 0, but it is %q: correct it, or set it to nothing", disabledVariable, text)
		}
	}
	settings.Attention = file.Attention
	if text := value(attentionVariable); text != "" && !setText(&settings.Attention, text, parseSwitch) {
		err = errors.Join(err, fmt.Errorf("%s must be 1 or 0, but it is %q: correct it, or set it to nothing", attentionVariable, text))
	}
	defaultTimeout := ring.Millis(file.Timeout.Milliseconds())
	timeout, timeoutErr := milliseconds(timeoutVariable, "waits forever")
	settings.TimeoutMs = *cmp.Or(timeout, &defaultTimeout)
	limit, limitErr := milliseconds(callLimitVariable, "means no limit")
	settings.CallLimitMs = limit
	return settings, errors.Join(err, timeoutErr, limitErr)
}

// LongTurn is how long a turn must take to ring. With an error, it is the default.
func LongTurn() (time.Duration, error) {
	text := value(longTurnVariable)
	if text == "" {
		return defaultLongTurn, nil
	}
	ms, err := strconv.ParseUint(text, 10, 32)
	if err != nil {
		return defaultLongTurn, fmt.Errorf("%s must be a whole number of milliseconds, but it is %q: using %v", longTurnVariable, text, defaultLongTurn)
	}
	return time.Duration(ms) * time.Millisecond, nil
}

// SpoolDir is the folder that the user chose for the spool, or empty.
func SpoolDir() string {
	Inherit()
	return os.Getenv(spoolDirVariable)
}

func value(name string) string {
	Inherit()
	return strings.TrimSpace(os.Getenv(name))
}

func milliseconds(name, zero string) (*ring.Millis, error) {
	text := value(name)
	if text == "" {
		return nil, nil
	}
	number, err := strconv.Atoi(text)
	ms := ring.Millis(number)
	if err != nil || !ring.IsValidTimeout(ms) {
		return nil, fmt.Errorf("%s must be a whole number of milliseconds from %d to %d (0 %s), but it is %q: correct it, or set it to nothing",
			name, ring.MinTimeoutMs, ring.MaxTimeoutMs, zero, text)
	}
	return &ms, nil
}
