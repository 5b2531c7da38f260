package ring

import (
	"slices"
	"strings"
	"unicode"

	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
)

// Public returns the request as it may appear outside a surface: in the
// history, or in a notification. A permission prompt's input may hold secrets,
// so no more than its tool's name, Allow or Deny, and how long a grant lasts is left of it.
func (r Request) Public() Request {
	r.Origin = r.Origin.Portable()
	r.Origin.Prompt = ""
	r.Subject = ""
	r.Warnings = nil
	r.Context = ""
	r.Diff = diff.Diff{}
	if r.Permission {
		r.Title = publicTitle(r.Title)
		r.Message = ""
		r.Details = ""
		r.Options = r.publicOptions(r.Options)
		r.Descriptions = nil
		r.Lasts = nil
	}
	// The history has a limited size, and a long report must not push drafts out of it.
	r.Title = StripColors(r.Title)
	r.Message = Shorten(StripColors(r.Message), MaxMessage)
	r.Details = Shorten(StripColors(r.Details), MaxMessage)
	return r
}

// PublicDraft returns an answer or a draft as it may appear beside the public
// request. What the person has written stays, since it must not be lost.
func (r Request) PublicDraft(d Draft) Draft {
	if r.Permission {
		d.Selected = r.publicOptions(d.Selected)
	}
	return d
}

// publicTitle keeps only a title such as "Allow Bash?".
func publicTitle(title string) string {
	tool, asks := strings.CutPrefix(strings.TrimSuffix(title, "?"), Allow+" ")
	isForeign := func(r rune) bool { return r != '_' && r != '-' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	if asks && !strings.ContainsFunc(tool, isForeign) {
		return title
	}
	return "A prompt needs an answer"
}

// publicOptions leaves a notice none: its OK decides nothing.
func (r Request) publicOptions(options []string) (public []string) {
	for _, option := range options {
		switch i := slices.Index(r.Options, option); {
		case i >= 0 && at(r.Lasts, i) != "":
			option = Allow + ", with a lasting grant. " + r.Lasts[i]
		case strings.HasPrefix(option, Allow):
			option = Allow
		case option != Deny && option != ToTerminal:
			continue
		}
		if !slices.Contains(public, option) {
			public = append(public, option)
		}
	}
	return public
}

// Among returns the draft with only those picks that are among the options.
func (d Draft) Among(options []string) Draft {
	d.Selected = slices.DeleteFunc(slices.Clone(d.Selected), func(name string) bool { return !slices.Contains(options, name) })
	return d
}
