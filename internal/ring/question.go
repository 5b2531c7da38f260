// Package ring defines a question, its outcome, their limits and the wording
// of results. It does no I/O.
package ring

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"
	"unicode/utf8"
)

// Limits. Lengths count characters, not bytes.
const (
	MaxTitle     = 200
	MaxMessage   = 5000
	MaxDetails   = 200_000
	MaxOptions   = 12
	MaxOption    = 200
	MaxReply     = 100_000
	MaxTabs      = 2000
	MinTimeoutMs = 1000
	MaxTimeoutMs = 3_600_000
	// MaxScriptTimeoutMs is a week. It needs LongFormat.
	MaxScriptTimeoutMs = 7 * 24 * MaxTimeoutMs
)

// The values of Question.SelectionMode.
const (
	Single   = "single"
	Multiple = "multiple"
)

// A Question is the arguments of the ring tool.
type Question struct {
	Title         string   `json:"title"`
	Message       string   `json:"message"`
	Details       string   `json:"details,omitempty"`
	Options       []string `json:"options,omitempty"`
	SelectionMode string   `json:"selectionMode,omitempty"`
	AllowText     bool     `json:"allowText,omitempty"`
	TimeoutMs     Millis   `json:"timeoutMs,omitempty"`
}

// Millis is a time in milliseconds.
type Millis int64

// UnmarshalJSON also takes 1000.0, which JSON Schema counts as an integer.
func (ms *Millis) UnmarshalJSON(data []byte) error {
	value := float64(*ms)
	if err := json.Unmarshal(data, &value); err != nil {
		return err
	}
	*ms = Millis(value)
	if float64(*ms) != value {
		return &json.UnmarshalTypeError{Value: string(data), Type: reflect.TypeFor[Millis]()}
	}
	return nil
}

// Duration converts it.
func (ms Millis) Duration() time.Duration { return time.Duration(ms) * time.Millisecond }

// IsSingle reports whether at most one option may be selected.
func (q Question) IsSingle() bool { return q.SelectionMode == Single }

// Timeout is how long the question waits. Zero means forever.
func (q Question) Timeout() time.Duration { return q.TimeoutMs.Duration() }

// IsValidTimeout reports whether ms is zero or within the limits.
func IsValidTimeout(ms Millis) bool { return ms == 0 || (ms >= MinTimeoutMs && ms <= MaxTimeoutMs) }

// ruleFor words each field's limit, for every error about that field.
func ruleFor(field string) string {
	switch field {
	case "title":
		return fmt.Sprintf("text of 1 to %d characters", MaxTitle)
	case "message":
		return fmt.Sprintf("text of 1 to %d characters", MaxMessage)
	case "details":
		return fmt.Sprintf("text of up to %d characters", MaxDetails)
	case "options":
		return fmt.Sprintf("a list of up to %d strings, each of 1 to %d characters", MaxOptions, MaxOption)
	case "attachments":
		return fmt.Sprintf("a list of up to %d paths of local files", MaxFiles)
	case "selectionMode":
		return `"single" or "multiple"`
	case "allowText", "acceptText", "skippable", "permission", "verbatim", "wait":
		return "true or false"
	case "id":
		return "the text that ring returned as the id"
	case "timeoutMs":
		return fmt.Sprintf("a whole number of milliseconds from %d to %d (0 waits forever)", MinTimeoutMs, MaxTimeoutMs)
	}
	return "of another type"
}

func fieldError(field, format string, args ...any) error {
	return fmt.Errorf("%s must be %s, but %s", field, ruleFor(field), fmt.Sprintf(format, args...))
}

// Validate names every field that breaks its limit.
func (q Question) Validate() error { return q.validate(MaxMessage) }

func (q Question) validate(longestMessage int) error {
	errs := []error{checkText("title", "it", q.Title, MaxTitle), checkMessage(q.Message, longestMessage)}
	if n := utf8.RuneCountInString(q.Details); n > MaxDetails {
		errs = append(errs, fieldError("details", "it has %d", n))
	}
	if len(q.Options) > MaxOptions {
		errs = append(errs, fieldError("options", "it has %d", len(q.Options)))
	} else {
		for i, option := range q.Options {
			errs = append(errs, checkText("options", fmt.Sprint("option ", i+1), option, MaxOption))
		}
	}
	if mode := q.SelectionMode; len(q.Options) > 0 && mode != "" && mode != Single && mode != Multiple {
		errs = append(errs, fieldError("selectionMode", "it is %q", Shorten(mode, 40)))
	}
	if !IsValidTimeout(q.TimeoutMs) {
		errs = append(errs, fieldError("timeoutMs", "it is %d", q.TimeoutMs))
	}
	return errors.Join(errs...)
}

func checkMessage(message string, limit int) error {
	n := utf8.RuneCountInString(message)
	switch {
	case n <= limit:
		return checkText("message", "it", message, limit)
	case limit == MaxMessage:
		return fieldError("message", "it has %d: keep the question or summary there, and put the rest in details, which takes %d", n, MaxDetails)
	}
	return fmt.Errorf("message must be text of 1 to %d characters, but it has %d", limit, n)
}

func checkText(field, subject, text string, limit int) error {
	if strings.TrimSpace(text) == "" {
		return fieldError(field, "%s is missing or blank", subject)
	}
	if n := utf8.RuneCountInString(text); n > limit {
		return fieldError(field, "%s has %d", subject, n)
	}
	return nil
}

// Decode reads JSON into v, which is or embeds a Question. A value of the
// wrong type is reported in the same words as one past its limit.
func Decode(data []byte, v any) error {
	err := json.Unmarshal(data, v)
	mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	if mismatch.Field == "" {
		return fmt.Errorf("expected a JSON object, but found %s", mismatch.Value)
	}
	field := mismatch.Field[strings.LastIndexByte(mismatch.Field, '.')+1:]
	return fieldError(field, "found %s", Shorten(mismatch.Value, 40))
}
