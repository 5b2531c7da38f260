// Package selftest proves on this machine that a ring reaches the person and
// that the answer comes back. It uses the real programs and a scratch folder,
// and needs nobody at the keyboard.
package selftest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A check returns what it has proved. It runs only if the checks that it needs have passed.
type check struct {
	name  string
	needs []string
	run   func(*rig) (proved string)
}

func checks() []check {
	return []check{
		{"server", nil, checkServer},
		{"display", nil, checkDisplay},
		{"fullscreen", []string{"display"}, checkFullscreen},
		{"attention", []string{"fullscreen"}, checkAttention},
		{"window", []string{"server", "display"}, checkWindow},
		{"on top", []string{"window", "fullscreen"}, checkOnTop},
		{"drawn", []string{"on top"}, checkDrawn},
		{"keyboard kept", []string{"window", "fullscreen"}, checkKeyboardKept},
		{"bell", []string{"window"}, checkBell},
		{"daemon", []string{"window"}, checkDaemon},
		{"show", []string{"window", "fullscreen"}, checkShow},
		{"shortcut", []string{"show"}, checkShortcut},
		{"pick", []string{"show"}, checkPick},
		{"typing", []string{"pick"}, checkTyping},
		{"paste", []string{"typing"}, checkPaste},
		{"answer", []string{"typing"}, checkAnswer},
		{"keyboard back", []string{"answer"}, checkKeyboardBack},
		{"second Enter", []string{"keyboard back"}, checkSecondEnter},
		{"draft", []string{"keyboard back"}, checkDraft},
		{"terminal", []string{"window"}, checkTerminal},
		{"exit", []string{"server"}, checkExit},
	}
}

// Run prints a line for each check and then a report. It returns an error
// unless each check passed or was skipped.
func Run(ctx context.Context, out io.Writer) error {
	started := time.Now()
	r, err := newRig(ctx)
	if err != nil {
		return err
	}
	defer r.close()
	counts := map[verdict]int{}
	unmet := map[string]string{} // why the checks that need this one are skipped
	for _, c := range checks() {
		o := c.attempt(r, unmet)
		switch {
		case ctx.Err() != nil:
			return errors.New("the self-test was interrupted")
		case o.verdict == stopped:
			return fmt.Errorf("the self-test stopped at %q because %s. Run it again, and leave the keyboard and the mouse alone", c.name, o.detail)
		case o.verdict == skipped:
			unmet[c.name] = o.detail
		case o.verdict == failed:
			unmet[c.name] = fmt.Sprintf("it needs %q, which failed", c.name)
		}
		counts[o.verdict]++
		fmt.Fprintf(out, "%-4s  %-14s  %s\n", o.verdict, c.name, ring.RevealLine(o.detail))
	}
	fmt.Fprintf(out, "\n%d passed, %d failed and %d skipped in %v.\n", counts[passed], counts[failed], counts[skipped], time.Since(started).Round(time.Second))
	fmt.Fprintf(out, "Ring %s, %s, %s/%s, %s\n", ring.Release, runtime.Version(), runtime.GOOS, runtime.GOARCH, ring.Reveal(strings.TrimSpace(r.desktop.Name)))
	if counts[failed] == 0 {
		return nil
	}
	if log, _ := os.ReadFile(r.spool.LogPath()); len(log) > 0 {
		fmt.Fprintf(out, "\nThe programs' log:\n%s\n", ring.Reveal(ring.Shorten(strings.TrimSpace(string(log)), 4000)))
	}
	return fmt.Errorf("%d of the checks failed: paste all of the above into a bug report", counts[failed])
}

func (c check) attempt(r *rig, unmet map[string]string) outcome {
	for _, name := range c.needs {
		if why, isUnmet := unmet[name]; isUnmet {
			return outcome{skipped, why}
		}
	}
	return attempt(func() string { return c.run(r) })
}
