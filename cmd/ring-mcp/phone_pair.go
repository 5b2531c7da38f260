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
	"rsc.io/qr"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/sys/console"
)

// The linker sets these: a release names the page that it publishes, and the
// tests' build has no server, so that none of them can reach the public one.
var (
	defaultServer = "https://ntfy.sh"
	defaultPage   = ""
)

// publicAllowance leaves 100 of the public server's 250 messages a day for
// replies, and for a phone that shares this machine's address.
const publicAllowance = 150

func pairCommand() *cobra.Command {
	var wanted pairing.Pairing
	cmd := &cobra.Command{
		Use:   "pair",
		Short: "Make a new key, and show it as a QR code for the phone",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return pair(cmd.Context(), wanted) },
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

func pair(ctx context.Context, wanted pairing.Pairing) error {
	if err := refuseAgents("phone pair"); err != nil {
		return err
	}
	if wanted.Page == "" {
		return errors.New("this build knows no address of the phone's page. Write the page with `ring-mcp phone page DIR`, " +
			"put it on a static host, and name that with --page URL")
	}
	if wanted.Token == "-" {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // the last line need not end
		wanted.Token = strings.TrimSpace(line)
	}
	host, _ := os.Hostname() // the name is only a label
	host, _, _ = strings.Cut(host, ".")
	wanted.Name = ring.Shorten(cmp.Or(ring.RevealLine(wanted.Name), host, "computer"), 40)
	paired, err := pairing.New(wanted)
	if err != nil {
		return err
	}
	if strings.EqualFold(paired.Server, defaultServer) && paired.Token == "" {
		paired.Allowance = publicAllowance
	}
	code, err := qr.Encode(paired.Link(), qr.L)
	if err != nil {
		return fmt.Errorf("the addresses do not fit in a QR code: %w", err)
	}
	warnings, err := tryPairing(ctx, paired)
	if err != nil {
		return fmt.Errorf("nothing was changed: %w", err)
	}
	if pairing.Exists() {
		warnings = append(warnings, "the earlier key no longer works. Remove its topic from the ntfy app")
	}
	if err := paired.Save(); err != nil {
		return err
	}
	defer console.EnableEscapes(os.Stdout)()
	printSteps(paired, code)
	for _, warning := range warnings {
		fmt.Printf("\nNote: %s.\n", ring.Reveal(warning))
	}
	return nil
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

func printSteps(paired pairing.Pairing, code *qr.Code) {
	prompts := "can deny permission prompts, but not allow them (see --allow-prompts)"
	if paired.AllowPrompts {
		prompts = "can allow permission prompts"
	}
	signIn := ""
	if paired.Token != "" {
		signIn = "   Sign in there as the token's user.\n"
	}
	fmt.Printf(`1. Scan this with the phone, or open the link in its usual browser, and tap Pair.
   Whoever has the link can read and answer your rings, so do not send it through a chat.

%s
   %s

2. Install the ntfy app, tap +, and subscribe to

     topic   %s
     server  %s

%s   The page shows both too, for copying.

3. Run `+"`ring-mcp phone test`"+`.

The phone %s.
`, drawCode(code, isTerminal(os.Stdout)), paired.Link(), paired.Topic(pairing.Push), paired.Server, signIn, prompts)
}

// drawCode puts two rows in a line. In a terminal it is black on white whatever the theme.
func drawCode(code *qr.Code, inColour bool) string {
	const margin = 4
	var out strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		var row strings.Builder
		for x := -margin; x < code.Size+margin; x++ {
			switch upper, lower := code.Black(x, y), code.Black(x, y+1); {
			case upper && lower:
				row.WriteString("█")
			case upper:
				row.WriteString("▀")
			case lower:
				row.WriteString("▄")
			default:
				row.WriteString(" ")
			}
		}
		if inColour {
			fmt.Fprintf(&out, "   \x1b[38;5;16;48;5;231m%s\x1b[0m\n", &row)
		} else {
			fmt.Fprintf(&out, "   %s\n", &row)
		}
	}
	return out.String()
}
