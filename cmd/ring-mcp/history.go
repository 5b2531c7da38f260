package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/ipc"
)

func historyCommand() *cobra.Command {
	var wipe, off, on bool
	var listing historyListing
	cmd := &cobra.Command{
		Use:   "history",
		Short: "List recent rings with their answers and unsent drafts",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config.Inherit()
			out := bufio.NewWriter(cmd.OutOrStdout())
			defer out.Flush()
			defer history.SweepFiles(openDrafts)
			if !wipe && !off && !on {
				if cmd.Flags().Changed("number") && listing.number < 1 {
					return fmt.Errorf("-n must be 1 or more, but it is %d", listing.number)
				}
				return listing.print(out)
			}
			if off || on {
				if err := config.SetHistoryOff(off); err != nil {
					return err
				}
				fmt.Fprintln(out, historyState())
			}
			if wipe {
				if err := history.Clear(); err != nil {
					return err
				}
				fmt.Fprintln(out, "The history is cleared.")
				tellOfKeptAnswers(out)
			}
			return nil
		},
	}
	cmd.Flags().BoolVar(&listing.asJSON, "json", false, "print a JSON array")
	cmd.Flags().IntVarP(&listing.number, "number", "n", 0, "list only this `many` of the newest")
	cmd.Flags().StringVar(&listing.project, "project", "", "list only the rings of the project with this `name`, or in this folder")
	cmd.Flags().BoolVar(&wipe, "clear", false, "delete every entry")
	cmd.Flags().BoolVar(&off, "off", false, "stop recording rings")
	cmd.Flags().BoolVar(&on, "on", false, "record rings again")
	for _, name := range []string{"json", "number", "project"} {
		cmd.MarkFlagsMutuallyExclusive("off", "on", name)
		cmd.MarkFlagsMutuallyExclusive("clear", name)
	}
	cmd.AddCommand(historyShowCommand())
	return cmd
}

func historyShowCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "show ID",
		Short: "Print one ring whole",
		Long:  "Print one ring whole, with any answer that came late. The start of its id is enough.",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("history show takes one id, as `ring-mcp history` lists them")
			}
			config.Inherit()
			entries, listErr := history.List()
			entries, err := history.OfRing(entries, args[0])
			if err != nil {
				return errors.Join(err, listErr)
			}
			if asJSON {
				return printJSON(cmd.OutOrStdout(), entries)
			}
			var texts []string
			for _, entry := range entries {
				texts = append(texts, entry.Whole())
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), strings.Join(texts, "\n"))
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print a JSON array")
	return cmd
}

// tellOfKeptAnswers deletes none, since an agent may still come for them.
func tellOfKeptAnswers(out io.Writer) {
	spool, err := ipc.Open()
	if err != nil {
		return
	}
	if n, folder := spool.Answers(); n > 0 {
		fmt.Fprintf(out, "Answers that their askers may still collect stay in %s: %d now. Ring deletes each when it next runs after a day.\n", folder, n)
	}
}

func openDrafts() []ring.Draft {
	spool, err := ipc.Open()
	if err != nil {
		return nil // then no ring can be open
	}
	return spool.Drafts()
}

type historyListing struct {
	asJSON  bool
	number  int
	project string
}

func (l historyListing) print(out io.Writer) error {
	entries, err := history.List()
	none := "No rings are recorded."
	if l.project != "" {
		folder, _ := filepath.Abs(l.project) // a project is named after its folder
		project := ring.Shorten(filepath.Base(folder), ring.MaxOriginName)
		entries = history.OfProject(entries, project)
		none = fmt.Sprintf("No rings of the project %q are recorded.", project)
	}
	if l.number > 0 {
		entries = entries[max(0, len(entries)-l.number):]
	}
	if l.asJSON {
		return errors.Join(err, printJSON(out, entries))
	}
	for _, entry := range entries {
		fmt.Fprintln(out, entry)
	}
	if len(entries) == 0 {
		fmt.Fprintln(out, none)
	}
	if config.IsHistoryOff() {
		fmt.Fprintln(out, historyState())
	}
	return err
}

func historyState() string {
	if config.IsHistoryOff() {
		return "The history is off. --on turns it on, and --clear deletes what it holds."
	}
	return "The history is on."
}
