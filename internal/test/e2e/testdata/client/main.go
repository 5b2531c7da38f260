// Command client runs a hook as a coding agent would, whatever its own arguments are.
package main

import (
	"os"
	"os/exec"
)

func main() {
	hook := exec.Command("sh", "-c", os.Getenv("HOOK"))
	hook.Stdout, hook.Stderr = os.Stdout, os.Stderr
	if hook.Run() != nil {
		os.Exit(1)
	}
}
