package main

import (
	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/doctor"
	"github.com/ring-mcp/ring-mcp/internal/doctor/selftest"
)

func doctorCommand() *cobra.Command {
	var testRing, selfTest bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check that a ring can reach you, and say how to fix what fails",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if selfTest {
				return selftest.Run(cmd.Context(), cmd.OutOrStdout())
			}
			return doctor.Run(cmd.Context(), cmd.OutOrStdout(), testRing)
		},
	}
	cmd.Flags().BoolVar(&testRing, "ring", false, "also send a test ring, and wait for your answer")
	cmd.Flags().BoolVar(&selfTest, "self-test", false, "instead, ring and answer by itself; it takes the screen and the keyboard for some seconds")
	cmd.MarkFlagsMutuallyExclusive("ring", "self-test")
	return cmd
}
