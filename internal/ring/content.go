package ring

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Heading is the ring's title on a surface.
func (r Request) Heading() string {
	return r.withoutColors(cmp.Or(r.Subject, r.Title))
}

// Readable returns the request as a surface shows it.
func (r Request) Readable() Request {
	r.Title = r.Heading()
	r.Message = r.withoutColors(r.Message)
	r.Details = r.withoutColors(r.Details)
	r.Options = r.AsShown(r.Options)
	r.Descriptions = r.AsShown(r.Descriptions)
	return r
}

// AsShown returns options without what no surface shows of them. A request's
// options become that as the spool reads it, so what goes back is what was shown.
func (r Request) AsShown(options []string) []string {
	shown := slices.Clone(options)
	for i, option := range shown {
		if !r.Permission { // whose every character is spelled out
			shown[i] = stripTags(StripColors(option))
		}
	}
	return shown
}

// withoutColors leaves a permission prompt alone: there, the codes are part of what will run.
func (r Request) withoutColors(text string) string {
	if r.Permission {
		return text
	}
	return StripColors(text)
}

// Body is all that a ring gives to read below its title, as one text.
func (r Request) Body() string {
	parts := []string{strings.Join(r.Warnings, "\n"), r.Message, r.Details, r.Diff.String(), r.Context}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

// Length is how many characters of the request count towards MaxLength.
func (r Request) Length() int {
	return utf8.RuneCountInString(r.Message) + utf8.RuneCountInString(r.Details) + r.Diff.Length()
}

func (r Request) checkLength() error {
	if n := r.Length(); n > MaxLength {
		return fmt.Errorf("message, details and diff must have up to %d characters together, but they have %d", MaxLength, n)
	}
	return nil
}
