package doctor

import (
	"context"
	"fmt"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/setup"
)

func checkClients(ctx context.Context) (findings []finding) {
	for _, r := range setup.Registrations() {
		findings = append(findings, checkClient(ctx, r)...)
	}
	if len(findings) == 0 {
		return []finding{fail("client", "no known client has Ring's entry", "run `ring-mcp setup`, with --client NAME for one other than Claude Code")}
	}
	return findings
}

func checkClient(ctx context.Context, r setup.Registration) []finding {
	repair := "run `" + r.Repair + "`"
	if r.Err != nil {
		return []finding{fail(r.Client, fmt.Sprintf("%s: %v", r.Config, r.Err), repair)}
	}
	if r.Off {
		return []finding{fail(r.Client, "Ring's entry is switched off", "switch it on in "+r.Config)}
	}
	served, err := handshake(ctx, r)
	if err != nil {
		return []finding{fail(r.Client, fmt.Sprintf("%s starts %s, but %v", r.Config, r.Command, err), repair)}
	}
	if err := setup.CheckUI(r.Command); err != nil && !isFarSide() {
		return []finding{fail(r.Client, err, "install Ring again, then "+repair)}
	}
	if err := settingsWith(r.Env); err != nil && settingsWith(nil) == nil {
		return []finding{fail(r.Client, err, "edit the env of Ring's entry in "+r.Config)}
	}
	if len(r.Lacks) > 0 {
		problem := fmt.Sprintf("its entry lacks %s, so it stops waiting for an answer that takes long", strings.Join(r.Lacks, " and "))
		return []finding{fail(r.Client, problem, repair)}
	}
	findings := []finding{pass(r.Client, fmt.Sprintf("%s starts %s, which offers the tool ring", r.Config, r.Command))}
	if served != ring.Release {
		findings = append(findings, note(r.Client, fmt.Sprintf("that is version %s, and this is %s: to use this one, %s", served, ring.Release, repair)))
	}
	for _, advice := range r.Advice() {
		findings = append(findings, note(r.Client, advice))
	}
	return findings
}
