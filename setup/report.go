package setup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"syscall"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// run edits files one by one and tells the user about each. One that fails
// does not stop the others.
type run struct {
	out             io.Writer
	dryRun          bool
	quiet           bool // do not mention files that need no change
	changed, failed int
}

func (r *run) say(format string, args ...any) {
	_, _ = fmt.Fprintln(r.out, ring.Reveal(fmt.Sprintf(format, args...)))
}

// edit reports whether the file is now as it should be.
func (r *run) edit(ctx context.Context, c client, path string, change edit) bool {
	heading := c.title + ": " + displayPath(path)
	d, err := plan(path, change)
	if err == nil && !r.dryRun {
		d, err = d.apply(ctx, change)
	}
	switch {
	case err != nil:
		r.failed++
		r.say("%s\n  ! left as it is: %s", heading, explain(err))
		return false
	case len(d.changes)+len(d.remarks) > 0:
		r.say("%s", heading)
	case !r.quiet:
		r.say("%s is already set up.", heading)
	}
	for _, change := range d.changes {
		r.say("  - %s", change)
	}
	if d.backup != "" {
		r.say("  The old file is kept as %s", displayPath(d.backup))
	}
	for _, remark := range d.remarks {
		r.say("  %s", remark)
	}
	r.changed += len(d.changes)
	return true
}

// finish closes the report, with next if something was changed.
func (r *run) finish(next string) error {
	switch {
	case r.changed > 0 && r.dryRun:
		r.say("\nThis was a dry run: nothing was written.")
	case r.changed > 0:
		r.say("\n%s", next)
	case r.failed == 0:
		r.say("Nothing to change.")
	}
	if r.failed > 0 {
		return errors.New("not finished: see the lines marked with !, then run this again")
	}
	return nil
}

// explain gives an error's cause and remedy.
func explain(err error) string {
	if _, ok := errors.AsType[malformedError](err); ok {
		return fmt.Sprintf("it is malformed at %v; correct it there", err)
	}
	errno, _ := errors.AsType[syscall.Errno](err)
	switch {
	case errno == syscall.ENOSPC, errno == syscall.EDQUOT, errno == syscall.EFBIG:
		return fmt.Sprintf("%v; free some disk space", errno)
	case errors.Is(errno, fs.ErrPermission), errno == syscall.EROFS:
		return fmt.Sprintf("%v; make the file and its folder yours to read and write", err)
	}
	return err.Error()
}
