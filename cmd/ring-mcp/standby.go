package main

import (
	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/launch"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/ipc"
)

func standbyCommand() *cobra.Command {
	return &cobra.Command{
		Use:    launch.StandbyCommand,
		Short:  "Restart the daemon if it dies during a snooze",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			spool, err := ipc.Open()
			if err != nil {
				return err
			}
			daemon := surface.Connect(spool, surface.Identity{Display: config.Display(), StandsBy: true})
			defer daemon.Close()
			select {
			case <-daemon.Done():
			case <-cmd.Context().Done():
			}
			return daemon.Err()
		},
	}
}
