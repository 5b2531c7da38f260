package main

import (
	"fmt"

	"github.com/ring-mcp/ring-mcp/gioui"
	"github.com/ring-mcp/ring-mcp/internal/sys/desktop"
	"github.com/ring-mcp/ring-mcp/sound"
)

func check() (exitCode int) {
	desk, err := desktop.Connect()
	if err == nil {
		err = desk.CheckGraphics()
	}
	return max(report("display", err), report("audio", sound.Check()))
}

// checkGraphics has a process of its own, and the driver comes last, since it may crash.
func checkGraphics() (exitCode int) {
	desk, err := desktop.Connect()
	if err != nil {
		return report("display", err)
	}
	monitor := desk.Monitor()
	if monitor.TakesPixels {
		report("software", nil)
	}
	return report("gio", gioui.CheckDriver(monitor))
}

func report(part string, err error) (exitCode int) {
	if err != nil {
		fmt.Printf("%s: %v\n", part, err)
		return 1
	}
	fmt.Printf("%s: ok\n", part)
	return 0
}
