package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/surface/terminal"
	"github.com/ring-mcp/ring-mcp/internal/sys/console"
)

func listCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the open rings",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			rings, err := terminal.List(cmd.Context())
			if err != nil {
				return err
			}
			out := bufio.NewWriter(cmd.OutOrStdout())
			defer out.Flush()
			if asJSON {
				return printJSON(out, rings)
			}
			for _, r := range rings {
				fmt.Fprintln(out, r.Line(time.Now()))
			}
			if len(rings) == 0 {
				fmt.Fprintln(cmd.ErrOrStderr(), "No rings are open.")
			}
			if words := config.SnoozeWords(time.Now()); words != "" && out.Flush() == nil {
				fmt.Fprintln(cmd.ErrOrStderr(), words)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

func printJSON(out io.Writer, value any) error {
	data, err := json.Marshal(value)
	if err == nil {
		_, err = fmt.Fprintf(out, "%s\n", console.ASCII(data))
	}
	return err
}
