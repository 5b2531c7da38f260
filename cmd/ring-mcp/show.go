package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/surface"
	"github.com/ring-mcp/ring-mcp/ipc"
)

func showCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "show",
		Short: "Bring Ring's window back, and give it the keyboard",
		Long: "Give the keyboard to Ring's window, as the global shortcut does, and end a snooze.\nIt fails if there is no ring and no snooze.\n\n" +
			"Bind it to a key where Ring cannot hold that shortcut, as on Wayland.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseAgents("show"); err != nil {
				return err
			}
			spool, err := ipc.Open()
			if err != nil {
				return err
			}
			if !spool.HasRings() && config.Snooze.Holds() {
				return snooze.run(cmd, []string{"off"})
			}
			if !spool.HasRings() && len(spool.Surfaces()) == 0 { // a window may hold a draft whose ring has ended
				return errors.New("no ring is open")
			}
			daemon := surface.Connect(spool, surface.Identity{Display: config.Display()})
			defer daemon.Close()
			return daemon.Show()
		},
	}
}
