package doctor

import (
	"context"
	"fmt"
	"time"

	"github.com/ring-mcp/ring-mcp/ipc"
)

// isFarSide reports whether this machine's rings go to an attached desktop,
// so that it needs no window of its own.
func isFarSide() bool {
	spool, err := ipc.Open()
	return err == nil && spool.LeaseLeft() > 0
}

func checkLinks(context.Context) (findings []finding) {
	const subject = "attach"
	spool, err := ipc.Open()
	if err != nil {
		return nil // checkSpool reports it
	}
	for _, link := range spool.Links() {
		if link.Connected {
			findings = append(findings, pass(subject, "rings from "+link.Host+" come to this desktop"))
		} else {
			findings = append(findings, fail(subject, "the link to "+link.Host+" is down", "see what `ring-mcp attach` prints; it keeps trying"))
		}
	}
	switch left := spool.LeaseLeft(); {
	case left <= 0:
	case spool.IsAlive(spool.Lease().Relay):
		findings = append(findings, pass(subject, "this machine's rings go to an attached desktop"))
	default:
		findings = append(findings, fail(subject,
			fmt.Sprintf("the link to the desktop is down, and rings wait for it for %v more", left.Round(time.Minute)),
			"run `ring-mcp attach` on the desktop, or delete lease.json from "+spool.Dir+" to stop waiting"))
	}
	return findings
}
