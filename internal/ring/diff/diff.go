// Package diff describes a change to a text, as data for any surface to show.
// A Diff is what travels in a request, and its Lines are what is drawn.
package diff

import (
	"fmt"
	"strings"
	"unicode/utf8"

	anchored "github.com/rogpeppe/go-internal/diff"
)

// A Diff is a change to one text.
type Diff struct {
	// Numbered says that the hunks cover a whole file, so each line's number is known.
	Numbered bool   `json:"numbered,omitempty"`
	Hunks    []Hunk `json:"hunks,omitempty"`
}

// A Hunk is a run of lines to show.
type Hunk struct {
	// Unchanged counts the lines that are left out before it.
	Unchanged int `json:"unchanged,omitempty"`
	// Text is its lines as in a unified diff: each starts with a space, - or +.
	Text string `json:"text,omitempty"`
}

// Files compares two versions of a whole file.
func Files(before, after string) Diff {
	return Diff{Numbered: true, Hunks: hunks(before, after)}
}

// Excerpts compares two versions of a part of a file, which may end within a line.
func Excerpts(before, after string) Diff {
	if before != "" && after != "" || !strings.HasSuffix(before+after, "\n") {
		before = ended(before)
		after = ended(after)
	}
	return Diff{Hunks: hunks(before, after)}
}

func ended(excerpt string) string {
	if excerpt == "" {
		return ""
	}
	return excerpt + "\n"
}

// Patch takes a diff that someone else wrote, and keeps all its lines.
func Patch(text string) Diff { return Diff{Hunks: []Hunk{{Text: text}}} }

func hunks(before, after string) (hunks []Hunk) {
	unified := string(anchored.Diff("", []byte(before), "", []byte(after)))
	covered := 0 // lines of before
	for _, part := range strings.Split(unified, "\n@@ ")[1:] {
		header, text, _ := strings.Cut(part, "\n")
		var start, count int
		_, _ = fmt.Sscanf(header, "-%d,%d", &start, &count) // the library wrote it
		if count > 0 {
			start--
		}
		hunks = append(hunks, Hunk{Unchanged: start - covered, Text: strings.TrimSuffix(text, "\n")})
		covered = start + count
	}
	if rest := countLines(before) - covered; rest > 0 {
		hunks = append(hunks, Hunk{Unchanged: rest})
	}
	return hunks
}

func countLines(text string) (n int) {
	for range strings.Lines(text) {
		n++
	}
	return n
}

// IsZero reports whether there is nothing to show.
func (d Diff) IsZero() bool { return len(d.Hunks) == 0 }

// Length is how many characters count towards a ring's limit: the lines
// without their signs, so that a file is as long as the diff that creates it.
func (d Diff) Length() (n int) {
	const perHunk = 20 // so that their number is limited too
	for i, h := range d.Hunks {
		n += utf8.RuneCountInString(h.Text) - strings.Count(h.Text, "\n+") - strings.Count(h.Text, "\n-") - strings.Count(h.Text, "\n ")
		if i > 0 {
			n += perHunk
		}
	}
	return n
}

// String is the diff as plain text, with a line in place of each run that is left out.
func (d Diff) String() string {
	var parts []string
	for _, h := range d.Hunks {
		if h.Unchanged > 0 {
			parts = append(parts, "@@ "+unchanged(h.Unchanged))
		}
		if h.Text != "" {
			parts = append(parts, h.Text)
		}
	}
	return strings.Join(parts, "\n")
}

func unchanged(lines int) string {
	if lines == 1 {
		return "1 unchanged line"
	}
	return fmt.Sprint(lines, " unchanged lines")
}
