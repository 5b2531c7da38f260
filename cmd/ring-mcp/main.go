// Command ring-mcp is Ring's MCP server and its command-line tools.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/ring-mcp/ring-mcp/internal/ask/mcpserver"
	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// An exitCode ends the program with that status, and prints nothing more.
type exitCode int

func (c exitCode) Error() string { return fmt.Sprint("exit status ", int(c)) }

func main() {
	cobra.MousetrapHelpText = "" // else cobra lists all processes at each start, to refuse a double click
	if runtime.GOOS == "windows" && isClientsHookCall(os.Args[1:]) {
		runHookInChild()
		return
	}
	// A client pipes stdin, so the server's start never pays for the last test.
	doubleClicked := len(os.Args) == 1 && isTerminal(os.Stdin) && mousetrap.StartedByExplorer()
	status := execute(doubleClicked)
	if doubleClicked {
		fmt.Print("\nPress Enter to close this window.")
		_, _ = fmt.Scanln()
	}
	os.Exit(status)
}

func execute(doubleClicked bool) (status int) {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the program at once
	args := os.Args[1:]
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") == "ring-mcp-setup" {
		args = append([]string{"setup"}, args...)
	} else if doubleClicked {
		args = []string{"--help"}
	}
	err := run(ctx, args)
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "ring-mcp:", ring.Reveal(err.Error()))
		return 1
	}
	return 0
}

func run(ctx context.Context, args []string) error {
	if len(args) == 0 { // the server's start need not pay for building the commands
		return serve(ctx)
	}
	root := rootCommand()
	root.SetArgs(args)
	return root.ExecuteContext(ctx)
}

func serve(ctx context.Context) error { return mcpserver.Serve(ctx, os.Stdin, os.Stdout, os.Stderr) }

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "ring-mcp",
		Short: "Let a coding agent ring you and wait for your answer",
		Long: "Ring lets a coding agent ring you and wait for your answer.\n\n" +
			"With no arguments this is the MCP server, which a client starts and talks to over\n" +
			"stdin and stdout. Run `ring-mcp setup` to register it.",
		Version:       ring.Release,
		SilenceUsage:  true,
		SilenceErrors: true,
		RunE:          func(cmd *cobra.Command, _ []string) error { return serve(cmd.Context()) },
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w: see `%s --help`", err, cmd.CommandPath())
	})
	root.AddCommand(
		setupCommand(),
		uninstallCommand(),
		doctorCommand(),
		askCommand(),
		listCommand(),
		answerCommand(),
		showCommand(),
		snoozeCommand(),
		muteCommand(),
		configCommand(),
		hookCommand(),
		historyCommand(),
		phoneCommand(),
		attachCommand(),
		relayCommand(),
		daemonCommand(),
	)
	root.AddCommand(systemCommands()...)
	return root
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }
