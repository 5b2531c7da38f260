package bench

import (
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const (
	title     = "Build finished"
	question  = "All 214 tests pass. Deploy to staging now?"
	nextTitle = "Pick WWW or illicit"
	// restTime lets a program finish starting before its memory is read.
	restTime = time.Second
)

// A contender's figures are in milliseconds and MB.
type contender struct{ start, memory, ownMemory series }

// BenchmarkPeers takes one sample of every contender in each round, so that
// whatever else the machine does weighs on all of them alike.
func BenchmarkPeers(b *testing.B) {
	r := newRig(b)
	var chromium, zenity, bare, ringServer, nodeServer contender
	var ring ringFigures
	samplers := []func(){
		r.ringSampler(&ring),
		r.windowSampler(&chromium, r.chromium),
		r.windowSampler(&zenity, r.zenity),
		r.windowSampler(&bare, r.bareGio),
		r.serverSampler(&ringServer, "ring-mcp"),
		r.serverSampler(&nodeServer, "node", desk.Repo(b)+"/internal/test/bench/node-server.mjs"),
	}
	for range *rounds {
		for _, sample := range samplers {
			sample()
		}
	}

	var t table
	t.compare("call to readable window", "ms", ring.start, "bare Gio", bare.start, 1.1)
	t.compare("call to readable window", "ms", ring.start, "zenity", zenity.start, 0.75)
	t.compare("call to readable window", "ms", ring.start, "Chromium", chromium.start, 0.22)
	t.compare("call to first sound", "ms", ring.sound, "zenity's window", zenity.start, 0.5)
	t.compare("memory with a window", "MB", ring.memory, "bare Gio", bare.memory, 1.1)
	t.compare("memory with a window", "MB", ring.memory, "Chromium", chromium.memory, 0.31)
	t.compare("server start to tools/list", "ms", ringServer.start, "Node", nodeServer.start, 0.03)
	t.compare("idle server's memory", "MB", ringServer.memory, "Node", nodeServer.memory, 0.16)
	t.compare("the same, without pages of files", "MB", ringServer.ownMemory, "Node", nodeServer.ownMemory, 0.16)
	t.compare("call to new tab in an open window", "ms", ring.tab, "cold", ring.start, 0.25)
	t.compare("key press to result", "ms", ring.key, "cold", ring.start, 0.25)
	r.measureWaiting(&t)
	t.printGoals()
}

type ringFigures struct {
	contender
	sound, tab, key series
}

func ringArgs(title, message string) desk.Args {
	return desk.Args{"title": title, "message": message}
}

// idleServer is a server as a session leaves it before the first ring.
func (r *rig) idleServer(env ...string) *desk.Client {
	client := r.Client(env...)
	client.Request("tools/list", desk.Args{}).Reply()
	return client
}

// ringWindow opens a window through a new server, and waits until it takes keys.
func (r *rig) ringWindow() (client *desk.Client, remove func()) {
	client = r.Client()
	client.Ring(ringArgs(title, question))
	r.AwaitReady(1)
	return client, r.remover(client.Process)
}

// ringSampler starts from an idle server and no daemon, as in a session.
func (r *rig) ringSampler(f *ringFigures) func() {
	window := r.fingerprint(func(text string) func() {
		client := r.Client()
		client.Ring(ringArgs(title, text))
		return r.remover(client.Process)
	}, question)
	tab := r.fingerprint(func(text string) func() {
		client, remove := r.ringWindow()
		client.Ring(ringArgs(text, question))
		return remove
	}, nextTitle)

	return func() {
		client := r.idleServer()
		defer r.remover(client.Process)()

		var first *desk.Call
		r.speaker.heard.Store(nil)
		called := time.Now()
		f.start.add(r.untilShown(window, func() { first = client.Ring(ringArgs(title, question)) }))
		r.Await("the bell", func() bool { return r.speaker.heard.Load() != nil })
		f.sound.add(milliseconds(r.speaker.heard.Load().Sub(called)))
		r.Renderer()
		time.Sleep(restTime)
		f.memory.add(r.memory())

		f.tab.add(r.untilShown(tab, func() { client.Ring(ringArgs(nextTitle, question)) }))
		r.AwaitReady(2)
		f.key.add(timed(func() {
			r.pressEnter()
			first.Expect("User answered: (empty response)")
		}))
	}
}

// opener shows text by starting the command that is made for it.
func (r *rig) opener(command func(text string) *exec.Cmd) presenter {
	return func(text string) func() { return r.remover(r.Start(command(text))) }
}

func (r *rig) windowSampler(c *contender, command func(text string) *exec.Cmd) func() {
	window := r.fingerprint(r.opener(command), question)
	return func() {
		cmd := command(question)
		var process *desk.Process
		c.start.add(r.untilShown(window, func() { process = r.Start(cmd) }))
		time.Sleep(restTime)
		c.memory.add(r.memory())
		r.remover(process)()
	}
}

func (r *rig) zenity(text string) *exec.Cmd {
	return r.Command("zenity", "--entry", "--title", title, "--text", text)
}

func (r *rig) bareGio(text string) *exec.Cmd {
	return r.Command(desk.Build(r.T, "./gioui/testdata/bare")+"/bare", text)
}

// chromium keeps its profile between runs, as an installed app does.
func (r *rig) chromium(text string) *exec.Cmd {
	page := r.Root + "/page.html"
	r.write(page, fmt.Sprintf("<!doctype html><title>%s</title><p>%s</p><input autofocus>", title, text))
	cmd := r.Command("chromium", "--app=file://"+page, "--user-data-dir="+r.Home+"/chromium", "--window-size=560,320",
		"--disable-gpu", "--no-first-run", "--test-type", "--hide-crash-restore-bubble", "--password-store=basic",
		"--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND")
	if os.Geteuid() == 0 { // it refuses to start as root otherwise
		cmd.Args = append(cmd.Args, "--no-sandbox")
	}
	return cmd
}

func (r *rig) serverSampler(c *contender, program string, args ...string) func() {
	list := func() *desk.Client {
		client := r.Connect(r.Command(program, args...), "claude-code")
		client.Request("tools/list", desk.Args{}).Reply()
		return client
	}
	r.remover(list().Process)() // warms the caches
	return func() {
		var client *desk.Client
		c.start.add(timed(func() { client = list() }))
		time.Sleep(restTime)
		c.memory.add(r.memory())
		c.ownMemory.add(r.ownMemory())
		r.remover(client.Process)()
	}
}
