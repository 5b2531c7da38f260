//go:build linux && desktop

package e2e

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/user"
	"strings"
	"sync"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// A farMachine is a desk with no display and only the static ring-mcp, behind
// a real OpenSSH server and a network that can fail.
type farMachine struct {
	*desk.Desk
	*network
	ssh []string
}

func newFarMachine(t *testing.T) *farMachine {
	d := desk.Headless(t)
	withUI(d, nil)
	for _, key := range []string{"host", "user", "stranger"} {
		d.Run("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", d.Root+"/"+key)
	}
	if os.Geteuid() == 0 {
		desk.Must(t, os.MkdirAll("/run/sshd", 0o755)) // root's sshd insists on it
	}
	d.Setenv("PATH=" + d.Bin + ":/usr/bin:/bin")
	config := fmt.Sprintf("HostKey %[1]s/host\nAuthorizedKeysFile %[1]s/user.pub\nStrictModes no\nPermitUserRC no\n"+
		"PasswordAuthentication no\nKbdInteractiveAuthentication no\nSetEnv %[2]s\n"+
		`ForceCommand echo Welcome; printf 'no line break'; eval "$SSH_ORIGINAL_COMMAND"`+"\n", d.Root, strings.Join(d.Env, " "))
	desk.Must(t, os.WriteFile(d.Root+"/sshd_config", []byte(config), 0o600))

	free, err := net.Listen("tcp", "127.0.0.1:0")
	desk.Must(t, err)
	address := free.Addr().String()
	desk.Must(t, free.Close())
	sshd := d.Start(d.Command("/usr/sbin/sshd", "-D", "-e", "-f", d.Root+"/sshd_config", "-o", "PidFile none", "-o", "ListenAddress "+address))
	d.Await("sshd", func() bool { return strings.Contains(sshd.Err.String(), "listening") })

	me, err := user.Current()
	desk.Must(t, err)
	far := &farMachine{Desk: d, network: newNetwork(t, address)}
	desk.Must(t, os.WriteFile(d.Root+"/ssh_config", fmt.Appendf(nil,
		"Host stranger\nIdentityFile %[1]s/stranger\nHost build-box\nIdentityFile %[1]s/user\n"+
			"Host *\nHostName 127.0.0.1\nPort %[2]d\nUser %[3]s\nIdentitiesOnly yes\nBatchMode yes\n"+
			"StrictHostKeyChecking accept-new\nUserKnownHostsFile %[1]s/known_hosts\nLogLevel ERROR\n",
		d.Root, far.listener.Addr().(*net.TCPAddr).Port, me.Username), 0o600))
	far.ssh = []string{"ssh", "-F", d.Root + "/ssh_config", "build-box"}
	return far
}

// A network carries connections to one loopback address, until it is told to fail.
type network struct {
	listener net.Listener
	mu       sync.Mutex
	down     bool
	paths    []*path
}

type path struct {
	ends   [2]net.Conn
	silent bool
}

func newNetwork(t *testing.T, address string) *network {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	desk.Must(t, err)
	n := &network{listener: listener}
	t.Cleanup(func() {
		_ = listener.Close()
		n.setDown(true)
	})
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			n.connect(near, address)
		}
	}()
	return n
}

func (n *network) connect(near net.Conn, address string) {
	n.mu.Lock()
	defer n.mu.Unlock()
	far, err := net.Dial("tcp", address)
	if err != nil {
		_ = near.Close()
		return
	}
	p := &path{ends: [2]net.Conn{near, far}}
	if n.paths = append(n.paths, p); n.down {
		p.close()
	}
	go n.carry(p, near, far)
	go n.carry(p, far, near)
}

func (n *network) carry(p *path, from io.Reader, to io.Writer) {
	for buffer := make([]byte, 1<<15); ; {
		size, err := from.Read(buffer)
		n.mu.Lock()
		silent := p.silent
		n.mu.Unlock()
		if silent {
			return
		}
		if _, _ = to.Write(buffer[:size]); err != nil {
			p.close()
			return
		}
	}
}

func (p *path) close() {
	for _, end := range p.ends {
		_ = end.Close()
	}
}

// setDown breaks every connection and refuses new ones, or lets them in again.
func (n *network) setDown(down bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.down = down
	for _, p := range n.paths {
		p.close()
	}
}

// goSilent makes the open connections drop all they are given, their end too.
// With nearNotices, only the far end is left in the dark.
func (n *network) goSilent(nearNotices bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, p := range n.paths {
		if p.silent = true; nearNotices {
			_ = p.ends[0].Close()
		}
	}
}
