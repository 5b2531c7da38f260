package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/ring-mcp/ring-mcp/internal/config"
	"github.com/ring-mcp/ring-mcp/internal/doctor/probe"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/sound"
)

// runProbe serves `ring-mcp doctor --self-test`. It ends with its input and not
// with its terminal, because it may have the clipboard to put back.
func runProbe() (exitCode int) {
	signal.Ignore(os.Interrupt, syscall.SIGHUP, syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if err := desktop.Prepare(); err != nil {
		complain(err)
		return 1
	}
	desktop.Probe(func(d probe.Desktop) { probe.Serve(ctx, d, os.Stdin, os.Stdout) })
	return 0
}

// joinSelfTest does nothing outside one.
func joinSelfTest(bell *sound.Bell) {
	if config.SelfTestDir() != "" {
		go desktop.AcceptProbeKeys()
		go func() {
			<-bell.Taken()
			probe.NoteBell()
		}()
	}
}
