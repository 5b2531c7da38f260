package main

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

// The linker sets these: a release names the page that it publishes, and the
// tests' build has no server, so that none of them can reach the public one.
var (
	defaultServer = "https://ntfy.sh"
	defaultPage   = ""
)

func pairCommand() *cobra.Command {
	var wanted pairing.Pairing
	cmd := &cobra.Command{
		Use:   "pair",
		Short: "Make a new key, and show it as a QR code for the phone",
		Long: "Make a new key, show it as a QR code, and in a terminal wait for the phone.\n" +
			"The server, page, token and name stay as they were last time, unless a flag sets them.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := refuseAgents("phone pair"); err != nil {
				return err
			}
			wanted, err := complete(wanted, cmd.Flags().Changed)
			if err != nil {
				return err
			}
			return pair(cmd.Context(), wanted)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVar(&wanted.Server, "server", defaultServer, "the `URL` of the ntfy server")
	flags.StringVar(&wanted.Page, "page", defaultPage, "the `URL` at which the phone's page is hosted")
	flags.StringVar(&wanted.Token, "token", "", "an access `token` for a private server, or - to read it from stdin")
	flags.StringVar(&wanted.Name, "name", "", "what the page calls this machine (default: its host name)")
	flags.BoolVar(&wanted.AllowPrompts, "allow-prompts", false, "let the phone allow permission prompts, and not only deny them")
	return cmd
}

// complete fills in what no flag has set. The right to allow is never carried over.
func complete(wanted pairing.Pairing, isSet func(flag string) bool) (pairing.Pairing, error) {
	earlier := pairing.Earlier()
	if !isSet("server") {
		wanted.Server = cmp.Or(earlier.Server, wanted.Server)
	}
	if !isSet("page") {
		wanted.Page = cmp.Or(earlier.Page, wanted.Page)
	}
	if !isSet("token") && strings.TrimRight(wanted.Server, "/") == earlier.Server {
		wanted.Token = earlier.Token
	}
	if wanted.Page == "" {
		return wanted, errors.New("this build knows no address of the phone's page. Write the page with `ring-mcp phone page DIR`, " +
			"put it on a static host, and name that with --page URL")
	}
	if wanted.Token == "-" {
		if isTerminal(os.Stdin) {
			fmt.Fprint(os.Stderr, "Token: ")
		}
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // the last line need not end
		if wanted.Token = strings.TrimSpace(line); wanted.Token == "" {
			return wanted, errors.New("--token - found no token on stdin: pipe one in, or leave the flag out")
		}
	}
	host, _ := os.Hostname() // the name is only a label
	host, _, _ = strings.Cut(host, ".")
	wanted.Name = ring.Shorten(cmp.Or(ring.RevealLine(wanted.Name), earlier.Name, host, "computer"), 40)
	return wanted, nil
}

func pair(ctx context.Context, wanted pairing.Pairing) error {
	paired, err := pairing.New(wanted)
	if err != nil {
		return err
	}
	code, err := codeOf(paired)
	if err != nil {
		return err
	}
	warnings, err := tryPairing(ctx, paired)
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	if pairing.Exists() {
		warnings = append(warnings, "the earlier key no longer works. Remove its topic from the ntfy app")
	}
	if pairing.Earlier().AllowPrompts && !paired.AllowPrompts {
		warnings = append(warnings, "the earlier key could allow prompts. This one cannot, since --allow-prompts was not given")
	}
	if err := paired.Save(); err != nil {
		return err
	}
	printSteps(paired, code)
	for _, warning := range warnings {
		fmt.Printf("\nNote: %s.\n", ring.Reveal(warning))
	}
	return confirm(ctx, paired)
}

// confirm waits for the phone if a person is watching.
func confirm(ctx context.Context, paired pairing.Pairing) error {
	if !isTerminal(os.Stdout) || paired.IsConfirmed() {
		return nil
	}
	fmt.Println("\nWaiting for the phone. Ctrl+C stops waiting, and the link stays good.")
	switch err := paired.AwaitPage(ctx); {
	case ctx.Err() != nil:
		fmt.Println("\nNo phone is paired yet. `ring-mcp phone link` shows the link again.")
	case err != nil:
		return err
	default:
		fmt.Println("The phone is paired. Go on with step 2.")
	}
	return nil
}

// printLink shows the key, so it keeps out of pipes, logs and agents' transcripts.
func printLink(cmd *cobra.Command, _ []string) error {
	if err := refuseAgents("phone link"); err != nil {
		return err
	}
	if !isTerminal(os.Stdout) {
		return errors.New("the link is the key to your rings, so it is printed only to a terminal: run this in one, with no pipe or redirection")
	}
	paired, err := pairing.Load()
	if err != nil {
		return err
	}
	code, err := codeOf(paired)
	if err != nil {
		return err
	}
	printSteps(paired, code)
	return confirm(cmd.Context(), paired)
}

// tryPairing only warns of the page, which the phone may reach where this machine cannot.
func tryPairing(ctx context.Context, paired pairing.Pairing) (warnings []string, err error) {
	if err := paired.CheckServer(ctx); errors.Is(err, pairing.ErrNoAttachments) {
		warnings = append(warnings, err.Error())
	} else if err != nil {
		return nil, err
	}
	if err := paired.CheckPage(ctx); err != nil {
		warnings = append(warnings, fmt.Sprintf("check the page at %s: %v", paired.Page, err))
	}
	if page, _ := url.Parse(paired.Page); strings.Trim(strings.TrimSuffix(page.Path, "index.html"), "/") != "" {
		warnings = append(warnings, "every other page on "+page.Host+" can read the key from your phone's browser. Give this page a host name of its own")
	}
	return warnings, ctx.Err()
}
