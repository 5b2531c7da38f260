// Command client runs a hook as a coding agent would, whatever its own arguments are.
//
// It exits with the hook. The hook's parent is a copy that stays until the home folder goes, as an agent would.
package main

import (
	"io"
	"os"
	"os/exec"
	"time"
)

func main() {
	if os.Getenv("IS_COPY") == "" {
		stays := exec.Command(os.Args[0], os.Args[1:]...)
		stays.Env, stays.Stdin, stays.Stderr = append(os.Environ(), "IS_COPY=1"), os.Stdin, os.Stderr
		out, err := stays.StdoutPipe()
		if err != nil || stays.Start() != nil {
			os.Exit(1)
		}
		_, _ = io.Copy(os.Stdout, out)
		return
	}
	hook := exec.Command("sh", "-c", os.Getenv("HOOK"))
	hook.Stdout, hook.Stderr = os.Stdout, os.Stderr
	if err := hook.Run(); err != nil {
		_, _ = os.Stdout.WriteString(err.Error())
	}
	_, _ = os.Stdout.Close(), os.Stderr.Close()
	for _, err := os.Stat(os.Getenv("HOME")); err == nil; _, err = os.Stat(os.Getenv("HOME")) {
		time.Sleep(200 * time.Millisecond)
	}
}
