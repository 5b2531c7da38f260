package main

import (
	"errors"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func configCommand() *cobra.Command {
	var pathOnly bool
	cmd := &cobra.Command{
		Use:   "config",
		Short: "Print the settings, and where each came from",
		Long:  "Print the path of the settings file, and each setting with where it came from.\nIt fails if a setting has a mistake.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			file := config.ReadFile()
			if pathOnly {
				fmt.Fprintln(cmd.OutOrStdout(), file.Path)
				return nil
			}
			printSettings(cmd.OutOrStdout(), file)
			_, longTurnErr := config.LongTurn()
			return errors.Join(file.Err(), config.CheckVariables(), longTurnErr)
		},
	}
	cmd.Flags().BoolVar(&pathOnly, "path", false, "print only the file's path")
	return cmd
}

func printSettings(out io.Writer, file config.File) {
	heading := ring.RevealLine(file.Path)
	if !file.Exists {
		heading += " (there is no such file yet)"
	}
	fmt.Fprint(out, heading, "\n\n")
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, v := range file.Values() {
		fmt.Fprintf(table, "%s\t%s\t%s\n", v.Name, ring.RevealLine(v.Value), v.Source)
	}
	_ = table.Flush()
	if silences := config.Silences(file, time.Now()); len(silences) > 0 {
		fmt.Fprintln(out)
		for _, silence := range silences {
			fmt.Fprintln(out, silence)
		}
	}
}
