package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/agent"
	"github.com/ring-mcp/ring-mcp/internal/ask"
	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment"
)

type askFlags struct {
	ring.Question
	single, plain, noWait, asJSON bool
	timeout                       string
	attach                        []string
	collect                       string
}

func askCommand() *cobra.Command {
	var f askFlags
	cmd := &cobra.Command{
		Use:   "ask",
		Short: "Ring from a script and print the answer",
		Long: "Ring once and print the answer: each choice on a line, then any text.\n\n" +
			"Exit status: 0 answered, 1 error, 2 dismissed, 3 timed out, 4 not shown, 130 interrupted.",
		Example: `  ring-mcp ask --title Deploy --message "Where to?" --option staging --option production --single
  make 2>&1 | ring-mcp ask --title "Build done" --plain --no-wait`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              f.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.Title, "title", "Question", "the tab's title")
	flags.StringVar(&f.Message, "message", "", "the question, in Markdown (default: read from stdin)")
	flags.BoolVar(&f.plain, "plain", false, "show the message as it is, in monospace, and not as Markdown")
	flags.StringArrayVar(&f.attach, "attach", nil, "show the picture or text in this `file`; repeat it for up to 8")
	flags.StringArrayVar(&f.Options, "option", nil, "the `text` of a choice; repeat it for each one")
	flags.BoolVar(&f.single, "single", false, "take exactly one choice")
	flags.BoolVar(&f.AllowText, "allow-text", false, "with options, also take text, as a note or instead of a choice")
	flags.StringVar(&f.timeout, "timeout", "", "give up after this `time`, such as 90s, 5m or 2d, up to a week; 0 waits forever (default: as in the settings, else 0)")
	flags.BoolVar(&f.noWait, "no-wait", false, "print the ring's id once it is on screen, and leave it there")
	flags.StringVar(&f.collect, "collect", "", "wait for the answer to the ring with this `id`, from --no-wait")
	flags.BoolVar(&f.asJSON, "json", false, "print one JSON object")
	for _, name := range []string{"title", "message", "plain", "attach", "option", "single", "allow-text", "timeout", "no-wait"} {
		cmd.MarkFlagsMutuallyExclusive("collect", name)
	}
	for _, name := range []string{"title", "message", "option", "timeout", "collect"} {
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.NoFileCompletions) // the flags exist
	}
	return cmd
}

func (f *askFlags) run(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("ask takes only flags, but was given %q: put the question after --message, in quotes", ring.Shorten(args[0], 40))
	}
	asker := ask.New(io.Discard)
	defer asker.Close()
	wait, err := f.open(cmd, asker)
	if cmd.Context().Err() != nil && wait == nil {
		return exitInterrupted
	} else if err != nil {
		return err
	}
	ready := wait.Done()
	if f.noWait {
		ready = wait.Ready()
	}
	outcome := ring.Outcome{Status: ring.Waiting}
	select {
	case <-ready:
		if !f.noWait || wait.IsDone() {
			outcome = wait.Collect()
		}
	case <-cmd.Context().Done():
		outcome.Status = ring.Withdrawn
		if f.noWait {
			wait.SetCancelled(true)
			wait.Collect()
		}
	}
	if sandbox := agent.Sandbox(); sandbox != "" && outcome.Status == ring.NotShown {
		outcome.Reason = "This command runs in " + sandbox + ", which keeps it from the desktop. " +
			"Call the `ring` tool of Ring's MCP server instead, which runs outside it."
	}
	if err := f.print(wait.ID, outcome); err != nil {
		return fmt.Errorf("%w: see `ring-mcp history` for the answer", err)
	}
	return exitFor(outcome)
}

func (f *askFlags) open(cmd *cobra.Command, asker *ask.Asker) (*ask.Wait, error) {
	settings, err := config.Read()
	if err != nil {
		return nil, err
	}
	if cmd.Flags().Changed("collect") {
		wait, err := asker.Resume(f.collect)
		if errors.Is(err, ask.ErrUnknown) {
			err = fmt.Errorf("no ring has the id %q: --collect takes what --no-wait printed, for a day after the answer", f.collect)
		}
		return wait, err
	}
	f.TimeoutMs = settings.TimeoutMs
	if cmd.Flags().Changed("timeout") {
		f.TimeoutMs, err = parseTimeout(f.timeout)
		if err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(f.Options, func(option string) bool { return strings.Contains(option, "\n") }) {
		return nil, errors.New("an --option has a line break, but choices are printed one to a line: give each its own --option")
	}
	if f.single {
		f.SelectionMode = ring.Single
	}
	m := newMessage(f.Message, false)
	if !cmd.Flags().Changed("message") {
		m, err = readMessage(cmd.Context(), os.Stdin)
		if err != nil {
			return nil, err
		}
	}
	if m.isCut {
		fmt.Fprintf(os.Stderr, "ring-mcp: the message is longer than %d characters, so only its end is shown\n", ring.MaxDetails)
	}
	f.Message = m.text
	request := ring.Request{Question: f.Question, Verbatim: f.plain || m.hadColors, Version: ring.LongFormat, Origin: ask.Here("script")}
	if err := attachment.Add(&request, "", f.attach); err != nil {
		return nil, err
	}
	if f.noWait {
		return asker.StartDetached(request), nil
	}
	return asker.Start(request), nil
}

func parseTimeout(text string) (ring.Millis, error) {
	timeout, err := ring.ParseDuration(text)
	if err != nil || timeout != 0 && (timeout < time.Second || timeout.Milliseconds() > ring.MaxScriptTimeoutMs) {
		return 0, fmt.Errorf("--timeout must be from 1s to 7d with its unit, such as 90s, 5m or 2d (0 waits forever), but it is %q", ring.Shorten(text, 40))
	}
	return ring.Millis(timeout.Milliseconds()), nil
}
