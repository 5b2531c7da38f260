package main

import (
	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/daemon"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
)

func daemonCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "daemon",
		Short:  "Hold the open rings, until none is left. Whatever needs it starts it",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			probe.SignIn(probe.Daemon)
			return daemon.Run(cmd.Context())
		},
	}
}
