//go:build linux

package testdesk

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

// A Phone is a phone-sized Chromium, driven by phone.mjs, and the host of Ring's page.
// It finds things by their role and name, as a screen reader does.
type Phone struct {
	Page string

	desk    *Desk
	process *Process
	input   io.Writer
	output  *json.Decoder
}

// phoneTool finds a program where scripts/phone-tools.sh leaves it, or else in the system.
func (d *Desk) phoneTool(name string) string {
	d.T.Helper()
	for _, candidate := range []string{Repo(d.T) + "/.tools/" + name + "/bin/" + name, "/usr/bin/" + name, name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	d.T.Fatalf("%s is missing: run `make test`, or on a system without apt put it on the PATH", name)
	return ""
}

// StartPhone hosts what `ring-mcp phone page` writes. The test fails if the page
// throws, breaks its content policy, or asks for anything off loopback.
func (d *Desk) StartPhone() *Phone {
	d.T.Helper()
	d.Run("ring-mcp", "phone", "page", d.Root+"/page")
	host := httptest.NewServer(http.FileServer(http.Dir(d.Root + "/page")))
	d.T.Cleanup(host.Close)
	cmd := d.Command("node", Repo(d.T)+"/internal/test/testdesk/phone.mjs", d.phoneTool("chromium"))
	// Chromium would take the desk's empty values for paths.
	cmd.Env = append(cmd.Env, "XDG_CACHE_HOME="+d.Root+"/browser", "XDG_CONFIG_HOME="+d.Root+"/browser")
	input, err := cmd.StdinPipe()
	Must(d.T, err)
	output, replies, err := os.Pipe()
	Must(d.T, err)
	cmd.Stdout = replies
	p := &Phone{Page: host.URL + "/", desk: d, process: d.Start(cmd), input: input, output: json.NewDecoder(output)}
	Must(d.T, replies.Close())
	d.T.Cleanup(func() {
		_ = input.Close()
		p.process.ExitCode()
		_ = output.Close()
	})
	return p
}

// Do runs one of the steps in phone.mjs, and returns its result.
func (p *Phone) Do(step string, args ...string) string {
	p.desk.T.Helper()
	var reply struct{ Result, Error string }
	if json.NewEncoder(p.input).Encode(append([]string{step}, args...)) != nil || p.output.Decode(&reply) != nil {
		p.desk.T.Fatalf("the browser has gone; `make test` gets what it needs:\n%s", &p.process.Err)
	}
	if reply.Error != "" {
		p.desk.T.Fatalf("%s %q: %s", step, args, reply.Error)
	}
	return reply.Result
}

// See waits until the page shows each text.
func (p *Phone) See(texts ...string) {
	p.desk.T.Helper()
	p.Do("see", texts...)
}

// Tap waits until the control takes a tap.
func (p *Phone) Tap(role, name string) {
	p.desk.T.Helper()
	p.Do("tap", role, name)
}

// Shoot saves the page in both themes, if RING_TEST_SHOTS names a folder.
func (p *Phone) Shoot(name string) {
	p.desk.T.Helper()
	if dir := os.Getenv("RING_TEST_SHOTS"); dir != "" {
		p.Do("shoot", dir+"/"+name)
	}
}

// Pair pairs a machine, which is called laptop unless the flags say otherwise.
func (p *Phone) Pair(machine *Desk, server *Ntfy, flags ...string) pairing.Pairing {
	p.desk.T.Helper()
	printed := machine.Run("ring-mcp", append([]string{"phone", "pair", "--server", server.URL, "--page", p.Page, "--name", "laptop"}, flags...)...)
	p.Do("open", PairingLink(printed))
	p.Tap("button", "Pair")
	paired := machine.Pairing()
	p.See(paired.Topic(pairing.Push))
	return paired
}

// PairingLink finds the link in what `ring-mcp phone pair` printed.
func PairingLink(printed string) string { return regexp.MustCompile(`http\S+#\S+`).FindString(printed) }

// KeyFile is where the desk keeps its pairing.
func (d *Desk) KeyFile() string { return d.Home + "/.config/ring-mcp/phone.key" }

// Pairing reads that file.
func (d *Desk) Pairing() (paired pairing.Pairing) {
	d.T.Helper()
	data, err := os.ReadFile(d.KeyFile())
	Must(d.T, err)
	Must(d.T, json.Unmarshal(data, &paired))
	return paired
}

// PhoneProcesses returns the ids of the desk's running ring-mcp-phone processes.
func (d *Desk) PhoneProcesses() []int { return d.Processes("ring-mcp-phone") }
