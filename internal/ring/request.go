package ring

import (
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// The versions of the request format.
const (
	// LongFormat allows a Message past MaxMessage and a timeout past MaxTimeoutMs.
	// An asker that may send either states this version: the tool does not.
	LongFormat = 2
	// FormatVersion is the newest, in which Ring writes every request. It adds
	// Warnings, Context, Lasts and a Diff with no Message.
	FormatVersion = 3
)

// NewerFormat starts the reason for refusing a request from a later Ring, in every release.
const NewerFormat = "the request has format version"

// OtherVersion says why the running daemon serves neither an asker nor a surface, and what ends it.
const OtherVersion = "another version of Ring is still running: answer or close its rings, stop any `answer --watch` or `attach`, and try again"

// Limits of the fields that only Ring's own programs set.
const (
	MaxDescription = 1000
	// MaxLength is for the message, the details and the diff together. It
	// leaves room for the margins that a hook puts before each line of a command.
	MaxLength = 250_000
)

// A Request is a question on its way to the window.
type Request struct {
	Question

	// Subject takes the title's place on the surfaces. It may name a command or
	// a file, since it never reaches the history or a notification.
	Subject string `json:"subject,omitempty"`
	// Diff is the change that the ring is about, shown last.
	Diff diff.Diff `json:"diff,omitzero"`
	// Verbatim shows the message and the details as they are, in monospace.
	Verbatim bool `json:"verbatim,omitempty"`
	// Attachments are shown below the message, or where it names them.
	Attachments []Attachment `json:"attachments,omitempty"`
	// Descriptions explain the options, by position.
	Descriptions []string `json:"descriptions,omitempty"`
	// Permission marks a question whose answer lets something run. Its message is
	// shown literally and kept out of the history, and its options are Choices.
	Permission bool `json:"permission,omitempty"`
	// Warnings stand out above the message, and Context is quiet below the diff.
	// Both are plain text, and never reach the history or a notification.
	Warnings []string `json:"warnings,omitempty"`
	Context  string   `json:"context,omitempty"`
	// Lasts says, by position, how long an option's grant holds and where it is
	// saved. It reaches the history, so it names no command or path of the call.
	Lasts []string `json:"lasts,omitempty"`
	// Markdown formats a permission's message after all. It is for a plan, which is read and not run.
	Markdown bool `json:"markdown,omitempty"`
	// AcceptText lets the person answer in words even without AllowText, which
	// then says only whether the field shows from the start.
	AcceptText bool `json:"acceptText,omitempty"`
	// Skippable offers Skip, which sends an empty answer.
	Skippable bool `json:"skippable,omitempty"`
	// EndsTurn marks the report of a finished turn, which blocks no work. Its reply is the user's next message.
	EndsTurn bool `json:"endsTurn,omitempty"`
	// TestsPhone sends the push at once, even during a snooze or quiet hours.
	TestsPhone bool `json:"testsPhone,omitempty"`

	Version int       `json:"version,omitempty"`
	Origin  Origin    `json:"origin,omitzero"`
	Created time.Time `json:"created,omitzero"`
	// Owner names the lock that the asking process holds. Without one, the
	// ring stays until it is answered.
	Owner string `json:"owner,omitempty"`
	// Detached means that the asker does not wait, and may come back for the answer.
	Detached bool `json:"detached,omitempty"`
	// Display is the asker's. Without one, the ring shows in any window.
	Display Display `json:"display,omitzero"`
}

// Validate names every field that breaks its limit.
func (r Request) Validate() error {
	if r.Version > FormatVersion {
		return fmt.Errorf(NewerFormat+" %d, but the running Ring reads up to version %d: "+
			"close the Ring window, upgrade Ring and ring again", r.Version, FormatVersion)
	}
	longestMessage := MaxMessage
	if r.Version >= LongFormat {
		longestMessage = MaxLength
	}
	question := r.Question
	if r.Version >= LongFormat && question.TimeoutMs <= MaxScriptTimeoutMs {
		question.TimeoutMs = min(question.TimeoutMs, MaxTimeoutMs)
	}
	if r.isDiffAlone() {
		question.Message = "the diff"
	}
	errs := []error{question.validate(longestMessage), r.checkRemarks()}
	if errs[0] == nil {
		errs = append(errs, r.checkLength(), r.checkAttachments())
	}
	if anyLonger(MaxTitle, r.Subject) {
		errs = append(errs, fmt.Errorf("subject must be text of up to %d characters", MaxTitle))
	}
	if len(r.Descriptions) > len(r.Options) || anyLonger(MaxDescription, r.Descriptions...) {
		errs = append(errs, fmt.Errorf("descriptions must be at most one per option, each up to %d characters", MaxDescription))
	}
	errs = append(errs, r.Origin.validate())
	if d := r.Display; anyLonger(maxDisplayField, d.X11, d.XAuthority, d.Wayland) {
		errs = append(errs, fmt.Errorf("display must hold names of up to %d characters", maxDisplayField))
	}
	return errors.Join(errs...)
}

func anyLonger(limit int, texts ...string) bool {
	for _, text := range texts {
		if utf8.RuneCountInString(text) > limit {
			return true
		}
	}
	return false
}
