package main

import (
	"fmt"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask/hook"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func hookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook [CLIENT]",
		Short: "Handle one of an agent's hook events from stdin",
		Long: "An agent runs this once `ring-mcp setup --hooks` has registered it. It rings when a\n" +
			"turn ends, a prompt goes unanswered or the agent asks a question, unless you are there.\n" +
			"It exits with 0 whatever happens, and on any trouble it decides nothing.",
		DisableFlagParsing: true, // a flag meant for another version must not fail
		Run: func(cmd *cobra.Command, args []string) {
			if slices.Contains(args, "--help") || slices.Contains(args, "-h") {
				_ = cmd.Help()
				return
			}
			// A crash that cannot be recovered would exit with 2, which a client takes for a refusal.
			debug.SetTraceback("crash")
			client := agent.Default
			if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
				client = args[0]
			}
			if err := hook.Run(cmd.Context(), client, os.Stdin, os.Stdout, os.Stderr); err != nil {
				fmt.Fprintln(os.Stderr, "ring-mcp:", ring.RevealLine(err.Error()))
			}
		},
	}
}
