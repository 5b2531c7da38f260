//go:build linux

package desk

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
)

// startChromium fails a step if the page throws, breaks its content policy, or asks for anything off loopback.
func (d *Desk) startChromium() browser {
	d.T.Helper()
	scale := "1"
	if os.Getenv("RING_TEST_SHOTS") != "" {
		scale = "2"
	}
	cmd := d.Command("node", Repo(d.T)+"/internal/test/desk/phone.mjs", d.phoneTool("chromium"), scale)
	// Chromium would take the desk's empty values for paths.
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+d.Root+"/browser", "XDG_CONFIG_HOME="+d.Root+"/browser")
	input, err := cmd.StdinPipe()
	Must(d.T, err)
	output, replies, err := os.Pipe()
	Must(d.T, err)
	cmd.Stdout = replies
	process := d.Start(cmd)
	Must(d.T, replies.Close())
	d.T.Cleanup(func() {
		_ = input.Close()
		process.ExitCode()
		_ = output.Close()
	})
	lines := json.NewDecoder(output)
	return func(step string, args ...string) (string, error) {
		var reply struct{ Result, Error string }
		if json.NewEncoder(input).Encode(append([]string{step}, args...)) != nil || lines.Decode(&reply) != nil {
			return "", fmt.Errorf("the browser has gone; `make test` gets what it needs:\n%s", &process.Err)
		}
		if reply.Error != "" {
			return "", errors.New(reply.Error)
		}
		return reply.Result, nil
	}
}
