package main

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/setup"
)

func setupCommand() *cobra.Command {
	var options setup.Options
	var printEntry bool
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Register Ring with Claude Code, or with other clients",
		Long: "Register Ring with Claude Code, or with other clients.\n\n" +
			"Each file is backed up before it changes, and `ring-mcp uninstall` undoes the changes.",
		Args:    cobra.NoArgs,
		Version: ring.Release, // for ring-mcp-setup --version
		RunE: func(cmd *cobra.Command, _ []string) error {
			if printEntry {
				return setup.Print(cmd.OutOrStdout(), cmd.ErrOrStderr(), options)
			}
			return setup.Install(cmd.Context(), cmd.OutOrStdout(), options)
		},
	}
	addClientFlags(cmd, &options)
	flags := cmd.Flags()
	flags.BoolVar(&options.All, "all", false, "set up every client found installed")
	flags.BoolVar(&options.Hooks, "hooks", false, "also ring for prompts and finished turns")
	flags.BoolVar(&options.Note, "note", false, "add a note on when to ring to the client's CLAUDE.md, AGENTS.md or GEMINI.md")
	flags.BoolVar(&options.ClaudeMD, "claude-md", false, "set up Claude Code too, and add that note to its CLAUDE.md")
	flags.BoolVar(&options.Minimal, "minimal", false, "write only the server's entry, and no permissions or settings")
	flags.BoolVar(&printEntry, "print", false, "print an entry to paste into any other client's config")
	for _, writes := range []string{"all", "hooks", "note", "claude-md"} {
		cmd.MarkFlagsMutuallyExclusive("print", writes)
	}
	return cmd
}

// addClientFlags adds the flags that setup and uninstall share.
func addClientFlags(cmd *cobra.Command, options *setup.Options) {
	names := setup.ClientNames()
	cmd.Flags().StringSliceVar(&options.Clients, "client", nil, "the client's `name`: "+strings.Join(names, ", "))
	cmd.Flags().BoolVar(&options.DryRun, "dry-run", false, "show the changes and write nothing")
	_ = cmd.RegisterFlagCompletionFunc("client", cobra.FixedCompletions(names, cobra.ShellCompDirectiveNoFileComp))
}
