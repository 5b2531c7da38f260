package doctor

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"time"

	"github.com/ring-mcp/ring-mcp/setup"
)

// versionTimeout allows for a client that unpacks itself on its first start.
const versionTimeout = 20 * time.Second

func checkHooks(ctx context.Context) (findings []finding) {
	for _, hooks := range setup.RegisteredHooks() {
		findings = append(findings, checkClientHooks(ctx, hooks))
		for _, advice := range hooks.Advice {
			findings = append(findings, note("hooks", advice))
		}
	}
	return findings
}

func checkClientHooks(ctx context.Context, hooks setup.Hooks) finding {
	for _, command := range hooks.Commands {
		if _, err := exec.LookPath(command); err != nil {
			return fail("hooks", fmt.Sprintf("those of %s start %s, which is gone or cannot be run", hooks.Client, command), "run `"+hooks.Repair+"`")
		}
	}
	start := fmt.Sprintf("those of %s start %s", hooks.Client, hooks.Commands[0])
	installed := versionOf(ctx, hooks.Program)
	switch {
	case installed == "":
		return note("hooks", fmt.Sprintf("%s. They need version %s or later, and `%s --version` printed none", start, hooks.Since, hooks.Program))
	case slices.Compare(versionNumbers(installed), versionNumbers(hooks.Since)) < 0:
		return fail("hooks", fmt.Sprintf("%s %s is too old for them: they need %s", hooks.Client, installed, hooks.Since), "upgrade "+hooks.Client)
	}
	return pass("hooks", start)
}

// versionOf is empty if the program is not on PATH, or prints no version.
func versionOf(ctx context.Context, program string) string {
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, program, "--version")
	cmd.WaitDelay = time.Second
	printed, _ := cmd.Output()
	return string(regexp.MustCompile(`\d+\.\d+\.\d+`).Find(printed))
}

func versionNumbers(version string) []int {
	parts := make([]int, 3)
	_, _ = fmt.Sscanf(version, "%d.%d.%d", &parts[0], &parts[1], &parts[2])
	return parts
}
