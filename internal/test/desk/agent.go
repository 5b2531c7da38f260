//go:build linux

package desk

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// agentScript reads its terminal as the real clients do, with reports of the focus and of
// the pointer turned on. For each line on its pipe it runs Ring on a file, and notes the microseconds.
const agentScript = `
stty raw -echo
printf '\033[?1004h\033[?1003h'
cat <&0 >"$1.keys" &
mkfifo "$1.pipe"
exec 3<>"$1.pipe"
touch "$1.ready"
while read -r -u 3 file args; do
	bash -c 'start=$EPOCHREALTIME; "$0" $1 <"$2" &>"$2.out"; end=$EPOCHREALTIME
		echo $((${end/./} - ${start/./})) >"$2.took"' "$2" "$args" "$file" 3<&- &
done
`

// An Agent stands for a client in a terminal, and replays the events that the real one sent.
type Agent struct {
	// Command is to be run in a terminal.
	Command []string

	desk         *Desk
	client, path string
	events       int
}

// NewAgent prepares one of the named client. Each has a session of its own.
func (d *Desk) NewAgent(client string) *Agent {
	d.T.Helper()
	script, err := os.CreateTemp(d.Root, "agent")
	Must(d.T, err)
	_, err = script.WriteString(agentScript)
	Must(d.T, err)
	Must(d.T, script.Close())
	// Under another name, since a hook looks past shells for its client.
	command := []string{"bash", "-c", `exec -a agent bash "$0" "$0" "$@"`, script.Name(), d.Bin + "/ring-mcp"}
	return &Agent{Command: command, desk: d, client: client, path: script.Name()}
}

// A Hook is one that an Agent has started.
type Hook struct {
	desk *Desk
	path string
}

// Start runs a recorded event's hook.
func (a *Agent) Start(event string) Hook {
	a.desk.T.Helper()
	recorded, err := os.ReadFile(filepath.Join(Repo(a.desk.T), "internal/agent/testdata", strings.TrimPrefix(a.client, "claude-code"), event+".json"))
	Must(a.desk.T, err)
	own := strings.NewReplacer("/home/me", a.desk.Home, `"session_id": "`, `"session_id": "`+filepath.Base(a.path))
	return a.Exec("hook "+a.client, own.Replace(string(recorded)))
}

// Exec starts any command of ring-mcp as the agent starts a hook.
func (a *Agent) Exec(args, input string) Hook {
	a.desk.T.Helper()
	a.desk.awaitFile(a.path + ".ready")
	a.events++
	hook := Hook{a.desk, fmt.Sprint(a.path, ".", a.events)}
	Must(a.desk.T, os.WriteFile(hook.path, []byte(input), 0o600))
	Must(a.desk.T, os.WriteFile(a.path+".pipe", []byte(hook.path+" "+args+"\n"), 0o600))
	return hook
}

// Send runs events whose hooks must end and say nothing.
func (a *Agent) Send(events ...string) {
	a.desk.T.Helper()
	for _, event := range events {
		if reply := a.Start(event).Reply(); reply != "" {
			a.desk.T.Fatalf("the hook of %s said %s", event, reply)
		}
	}
}

// Input is all that the agent has read from its terminal.
func (a *Agent) Input() string {
	input, _ := os.ReadFile(a.path + ".keys") // it may not have started
	return string(input)
}

// HasEnded reports whether the client could go on.
func (h Hook) HasEnded() bool { return h.took() > 0 }

func (h Hook) took() time.Duration {
	text, _ := os.ReadFile(h.path + ".took") // it may not have ended
	took, _ := time.ParseDuration(strings.TrimSpace(string(text)) + "us")
	return took
}

// Took waits for the hook to end, and returns for how long it held the client.
func (h Hook) Took() time.Duration {
	h.desk.T.Helper()
	h.desk.Await("the hook to end", h.HasEnded)
	return h.took()
}

// Reply waits for the hook to end, and returns all that it printed.
func (h Hook) Reply() string {
	h.desk.T.Helper()
	h.Took()
	out, err := os.ReadFile(h.path + ".out")
	Must(h.desk.T, err)
	return string(out)
}

// Hooks returns the ids of the desk's running hooks, with their copies in the background.
func (d *Desk) Hooks(client string) []int { return d.Running("hook\x00" + client) }
