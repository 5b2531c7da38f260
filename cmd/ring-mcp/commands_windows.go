package main

import (
	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
)

func systemCommands() []*cobra.Command {
	return []*cobra.Command{{
		Use:                launch.StarterCommand + " PROGRAM [ARG...]",
		Hidden:             true,
		DisableFlagParsing: true,
		Args:               cobra.MinimumNArgs(1),
		RunE:               func(_ *cobra.Command, args []string) error { return launch.RunStarter(args) },
	}}
}
