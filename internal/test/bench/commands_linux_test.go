package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/daemon/history"
	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const kB, mB = 1 << 10, 1 << 20

// A job is one command with one input. Each call of sample times it once.
type job struct {
	command, input string
	sample         func() float64
	times          series
}

// takeSamples times every job in each round, so that whatever else the machine does weighs on all alike.
func takeSamples(jobs []job) {
	for range *rounds {
		for i := range jobs {
			jobs[i].times.add(jobs[i].sample())
		}
	}
}

// BenchmarkCommands times the other commands on a usual input and on far larger ones.
func BenchmarkCommands(b *testing.B) {
	r := newRig(b)
	r.StartNotifications() // doctor fails without them
	r.fixtures = append(r.fixtures, r.started()...)

	jobs := []job{
		{command: "attach, until linked", input: "a local pipe", sample: r.attach},
		{command: "a far ask, to a readable window", input: "one line", sample: r.askFar(question)},
		{input: "5,000 characters of Markdown", sample: r.askFar(markdown)},
		{command: "hook, with nothing to do", input: "1 kB", sample: r.hook(kB)},
		{input: "100 kB", sample: r.hook(100 * kB)},
		{input: "1 MB", sample: r.hook(mB)},
		{command: "setup", input: "50 kB config", sample: r.setup(50 * kB)},
		{input: "5 MB", sample: r.setup(5 * mB)},
		{input: "50 MB", sample: r.setup(50 * mB)},
		{command: "doctor", input: "50 kB config", sample: r.doctor(50 * kB)},
		{input: "5 MB", sample: r.doctor(5 * mB)},
		{command: "history", input: "50 short rings", sample: r.history(50, question)},
		{input: "500 of the longest, in Chinese", sample: r.history(500, chinese)},
		{command: "--version", input: "ring-mcp itself", sample: r.timer(nil, "ring-mcp", "--version")},
		{input: "through the npm launcher", sample: r.npmLauncher()},
		{input: "Node itself, running nothing", sample: r.timer(nil, "node", "--eval", "")},
	}
	takeSamples(jobs)

	var t table
	var first series
	for _, j := range jobs {
		if j.command != "" {
			first = j.times
		}
		t.add(j.command, j.input, j.times.show("ms"), fmt.Sprintf("%.1f×", j.times.median()/first.median()))
	}
	t.print("command", "input", "time", "of its first row")
}

// timer times a program from its start to its successful exit.
func (r *rig) timer(prepare func(*exec.Cmd), program string, args ...string) func() float64 {
	return func() float64 {
		cmd := r.Command(program, args...)
		if prepare != nil {
			prepare(cmd)
		}
		return timed(func() {
			if out, err := cmd.CombinedOutput(); err != nil {
				r.T.Fatalf("%v: %v\n%s", cmd, err, out)
			}
		})
	}
}

func withEnv(pairs ...string) func(*exec.Cmd) {
	return func(cmd *exec.Cmd) { cmd.Env = append(cmd.Env, pairs...) }
}

// far is what makes a process the other machine's. With env as the transport,
// the figures hold Ring's own cost and no network's.
func (r *rig) far() []string { return []string{"RING_SPOOL_DIR=" + r.Root + "/far", "DISPLAY="} }

func (r *rig) link() *desk.Process {
	args := append([]string{"attach", "--name=far", "--program=" + r.Bin + "/ring-mcp", "--", "env"}, r.far()...)
	link := r.Start(r.Command("ring-mcp", args...))
	r.watch("the link", func() bool { return strings.Contains(link.Err.String(), "Attached") })
	return link
}

func (r *rig) attach() float64 {
	var link *desk.Process
	defer func() { r.remover(link)() }()
	return timed(func() { link = r.link() })
}

func (r *rig) askFar(text string) func() float64 {
	start := func(link *desk.Process, text string) (remove func()) {
		cmd := r.askCommand(text)
		withEnv(r.far()...)(cmd)
		ask := r.Start(cmd)
		return func() {
			ask.Stop()
			r.Await("the window to close", func() bool { return len(r.WindowProcesses()) == 0 })
			r.remover(link)()
		}
	}
	window := r.fingerprint(func(text string) func() { return start(r.link(), text) }, text)
	return func() float64 {
		link := r.link()
		var remove func()
		defer func() { remove() }()
		return r.untilShown(window, func() { remove = start(link, text) })
	}
}

func (r *rig) hook(size int) func() float64 {
	event := r.encode(desk.Args{"hook_event_name": "PostToolUse", "session_id": "bench", "cwd": r.Project,
		"tool_name": "Write", "tool_input": desk.Args{"file_path": "notes.txt", "content": strings.Repeat("a line\n", size/8)}})
	return r.timer(func(cmd *exec.Cmd) { cmd.Stdin = strings.NewReader(event) }, "ring-mcp", "hook")
}

func (r *rig) encode(value any) string {
	data, err := json.MarshalIndent(value, "", "  ")
	desk.Must(r.T, err)
	return string(data)
}

// config is a ~/.claude.json that has grown the usual way, with projects.
func (r *rig) config(size int) string {
	project := desk.Args{"allowedTools": []string{"Bash(go test:*)", "Edit"}, "lastCost": 0.42, "history": []string{question, question}}
	projects := desk.Args{}
	for i := range size / len(r.encode(desk.Args{"projects": desk.Args{"/some/project": project}})) {
		projects[fmt.Sprint("/home/someone/work/project-", i)] = project
	}
	return r.encode(desk.Args{"projects": projects})
}

// newHome empties home but for the config.
func (r *rig) newHome(home, config string) {
	desk.Must(r.T, os.RemoveAll(home))
	desk.Must(r.T, os.MkdirAll(home, 0o700))
	r.write(home+"/.claude.json", config)
}

func (r *rig) setup(size int) func() float64 {
	home, config := r.T.TempDir(), r.config(size)
	return r.timer(func(cmd *exec.Cmd) {
		r.newHome(home, config)
		withEnv("HOME=" + home)(cmd)
	}, "ring-mcp", "setup")
}

func (r *rig) doctor(size int) func() float64 {
	home := r.T.TempDir()
	r.newHome(home, r.config(size))
	r.timer(withEnv("HOME="+home), "ring-mcp", "setup")()
	return r.timer(withEnv("HOME="+home, "ALSA_CONFIG_PATH=/usr/share/alsa/alsa.conf:"+r.Home+"/.asoundrc"), "ring-mcp", "doctor")
}

func (r *rig) history(rings int, message string) func() float64 {
	folder := r.T.TempDir()
	r.T.Setenv("XDG_CACHE_HOME", folder)
	r.T.Setenv("XDG_CONFIG_HOME", folder)
	for i := range rings {
		request := ring.Request{Question: ring.Question{Title: title, Message: message}, Created: time.Now()}
		entry := history.NewEntry(fmt.Sprint(i), request, ring.Outcome{Status: ring.Dismissed}, ring.Draft{}, time.Now())
		desk.Must(r.T, history.Record(entry, time.Time{}))
	}
	return r.timer(withEnv("XDG_CACHE_HOME="+folder), "ring-mcp", "history")
}

func (r *rig) npmLauncher() func() float64 {
	modules := r.T.TempDir()
	platform := modules + "/@ring-mcp/linux-" + strings.ReplaceAll(runtime.GOARCH, "amd64", "x64")
	desk.Must(r.T, os.MkdirAll(platform, 0o700))
	desk.Must(r.T, os.Symlink(r.Bin, platform+"/bin"))
	return r.timer(withEnv("NODE_PATH="+modules), desk.Repo(r.T)+"/npm/ring-mcp/ring-mcp.js", "--version")
}
