// Package doctor checks each part that a ring needs, from the client's config to
// the display, and names a remedy for each that fails.
package doctor

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

type verdict string

const (
	passed verdict = "ok"
	noted  verdict = "note" // worth knowing, and perhaps as the user wants it
	failed verdict = "FAIL"
)

// A finding is one line of the report, with a remedy if it failed.
type finding struct {
	verdict                 verdict
	subject, detail, remedy string
}

func pass(subject, detail string) finding { return finding{passed, subject, detail, ""} }

func note(subject, detail string) finding { return finding{noted, subject, detail, ""} }

func fail(subject string, cause any, remedy string) finding {
	return finding{failed, subject, fmt.Sprint(cause), remedy}
}

func (f finding) String() string {
	text := f.detail
	if f.remedy != "" {
		text += "\nFix: " + f.remedy
	}
	heading := fmt.Sprintf("%-4s  %-14s  ", f.verdict, f.subject)
	return heading + strings.ReplaceAll(ring.Reveal(text), "\n", "\n"+strings.Repeat(" ", len(heading)))
}

type check func(context.Context) []finding

// Run prints each finding as it comes, and returns an error if any failed.
func Run(ctx context.Context, out io.Writer, testRing bool) error {
	config.Inherit()
	checks := []check{checkClients, checkHooks, checkAttention, checkVariables, checkSettingsFile, checkSpool, checkLinks, checkPhone}
	if !isFarSide() && !hasOnlyAPhone() {
		checks = append(checks, checkWindow, checkWSL, checkFallback)
	}
	if testRing {
		checks = append(checks, checkRing)
	}
	failures := 0
	for _, check := range checks {
		findings := check(ctx)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		for _, f := range findings {
			fmt.Fprintln(out, f)
			if f.verdict == failed {
				failures++
			}
		}
	}
	if failures > 0 {
		return fmt.Errorf("%d of the checks failed", failures)
	}
	return nil
}
