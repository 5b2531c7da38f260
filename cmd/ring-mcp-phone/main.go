// Command ring-mcp-phone is the surface that leads to a paired phone. The daemon
// starts it. It is a program of its own because linking the Markdown parser would
// slow every start of the server, and so that no fault in it can reach the daemon.
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone"
)

func main() {
	if len(os.Args) > 1 {
		fmt.Fprintln(os.Stderr, "ring-mcp-phone: Ring starts this program by itself: see `ring-mcp phone --help`")
		os.Exit(2)
	}
	if err := phone.Run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, "ring-mcp-phone:", err)
		os.Exit(1)
	}
}
