package main

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/link"
)

func attachCommand() *cobra.Command {
	var route link.Route
	cmd := &cobra.Command{
		Use:   "attach [flags] -- COMMAND...",
		Short: "Show another machine's rings on this desktop",
		Long: "Runs `COMMAND... ring-mcp relay` and shows that machine's rings here, until Ctrl-C.\n" +
			"If the link breaks it reconnects, and nothing is lost.",
		Example: "  ring-mcp attach -- ssh build-box\n  ring-mcp attach -- docker exec -i dev\n" +
			"  ring-mcp attach -- wsl.exe\n  ring-mcp attach -- kubectl exec -i pod --",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("attach needs the command that reaches the other machine, as in `ring-mcp attach -- ssh build-box`")
			}
			route.Command = args
			route.Host = ring.Shorten(cmp.Or(strings.TrimSpace(route.Host), link.HostOf(args)), ring.MaxOriginName)
			return link.Attach(cmd.Context(), route, os.Stderr)
		},
	}
	cmd.Flags().SetInterspersed(false)
	cmd.Flags().StringVar(&route.Host, "name", "", "what tabs call the machine (default: taken from the command)")
	cmd.Flags().StringVar(&route.Program, "program", "ring-mcp", "the path of ring-mcp on that machine")
	return cmd
}

func relayCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "relay",
		Short:  "The far end of attach, which starts it",
		Hidden: true,
		Args:   cobra.NoArgs,
		RunE:   func(cmd *cobra.Command, _ []string) error { return link.Relay(cmd.Context(), os.Stdin, os.Stdout) },
	}
}
