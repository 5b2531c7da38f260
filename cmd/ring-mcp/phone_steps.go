package main

import (
	"fmt"
	"os"
	"strings"

	"rsc.io/qr"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/sys/console"
)

func codeOf(paired pairing.Pairing) (*qr.Code, error) {
	code, err := qr.Encode(paired.Link(), qr.L)
	if err != nil {
		return nil, fmt.Errorf("the addresses do not fit in a QR code: %w", err)
	}
	return code, nil
}

func printSteps(paired pairing.Pairing, code *qr.Code) {
	defer console.EnableEscapes(os.Stdout)()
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

%s   The page shows both too, for copying. Pushes can take hours unless:
   - on Android, Instant delivery is on for the topic;
   - for an iPhone, a server of your own has upstream-base-url set.

3. Run `+"`ring-mcp phone test`"+`.

The phone calls this machine %q. It %s.
`, drawCode(code, isTerminal(os.Stdout)), paired.Link(), paired.Topic(pairing.Push), paired.Server, signIn, paired.Name, prompts)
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
