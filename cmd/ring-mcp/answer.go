package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/terminal"
)

func answerCommand() *cobra.Command {
	var draft ring.Draft
	var dismiss, watch bool
	cmd := &cobra.Command{
		Use:   "answer [ID]",
		Short: "Answer rings in this terminal",
		Long: "Go through the open rings, showing each and reading your answer.\n\n" +
			"With an ID from `ring-mcp list` and flags, answer that ring and ask nothing.\n" +
			"No flag can allow a permission prompt.",
		Example: "  ring-mcp answer --watch\n  ring-mcp answer ID --option staging --text \"after lunch\"",
		Args:    cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := refuseAgents("answer"); err != nil {
				return err
			}
			answers := cmd.Flags().Changed("option") || cmd.Flags().Changed("text")
			switch {
			case len(args) == 0 && (answers || dismiss):
				return errors.New("--option, --text and --dismiss need a ring's id: see `ring-mcp list`")
			case len(args) == 0:
				return terminal.Converse(cmd.Context(), os.Stdin, os.Stdout, watch)
			case dismiss:
				return terminal.Submit(cmd.Context(), args[0], ring.Outcome{Status: ring.Dismissed})
			case answers:
				return terminal.Submit(cmd.Context(), args[0], ring.Outcome{Status: ring.Answered, Draft: draft})
			}
			return errors.New("an id needs --option, --text or --dismiss. To be shown each ring and asked, leave the id out")
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.BoolVar(&watch, "watch", false, "stay, and show each new ring with the terminal's bell")
	flags.StringArrayVar(&draft.Selected, "option", nil, "the `text` of an option to pick; repeat it for each one")
	flags.StringVar(&draft.Text, "text", "", "a reply, or a note to the options")
	flags.BoolVar(&dismiss, "dismiss", false, "close the ring without an answer")
	for _, name := range []string{"option", "text"} {
		cmd.MarkFlagsMutuallyExclusive("watch", "dismiss", name)
	}
	return cmd
}

// refuseAgents keeps an agent from acting as the person by mistake.
func refuseAgents(command string) error {
	if name := agent.ShellVariable(); name != "" {
		return fmt.Errorf("`ring-mcp %s` is for the person, but this is a coding agent's shell (%s is set). "+
			"An agent waits for the answer with ring_wait; a person runs this in a terminal of their own", command, name)
	}
	return nil
}
