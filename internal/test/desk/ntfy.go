//go:build linux

package desk

import (
	"bufio"
	"encoding/json"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
)

// An Ntfy is a real ntfy server on loopback.
type Ntfy struct {
	*Process
	// Dir holds its database and attachments.
	URL, Dir string

	desk *Desk
}

// An NtfyMessage is one that the server keeps.
type NtfyMessage struct {
	Event, Message, Title, Click string
	Attachment                   struct{ Size int }
	ID                           string
	SequenceID                   string `json:"sequence_id"`
}

// StartNtfy starts a server with the public one's limit on attachments, and further flags.
func (d *Desk) StartNtfy(flags ...string) *Ntfy {
	d.T.Helper()
	n := &Ntfy{URL: "http://" + freeAddress(d.T), desk: d}
	n.StartAfresh(flags...)
	return n
}

func freeAddress(t testing.TB) string {
	t.Helper()
	free, err := net.Listen("tcp", "127.0.0.1:0")
	Must(t, err)
	Must(t, free.Close())
	return free.Addr().String()
}

// StartAfresh starts the server at the same address, with an empty database.
func (n *Ntfy) StartAfresh(flags ...string) {
	d := n.desk
	d.T.Helper()
	var err error
	n.Dir, err = os.MkdirTemp(d.Root, "ntfy-")
	Must(d.T, err)
	// The machine's own settings could name an upstream server.
	Must(d.T, os.WriteFile(n.Dir+"/server.yml", []byte("web-root: disable\n"), 0o600))
	cmd := d.Command(d.phoneTool("ntfy"), append([]string{
		"serve", "--config", n.Dir + "/server.yml", "--listen-http", strings.TrimPrefix(n.URL, "http://"), "--base-url", n.URL,
		"--cache-file", n.Dir + "/cache.db", "--attachment-cache-dir", n.Dir + "/files", "--attachment-file-size-limit", "2M",
		"--visitor-request-limit-burst", "100000",
	}, flags...)...)
	cmd.Dir = n.Dir
	n.Process = d.Start(cmd)
	d.Await("ntfy to listen", func() bool {
		if n.Exited() {
			d.T.Fatalf("ntfy ended: %s", &n.Err)
		}
		response, err := http.Get(n.URL + "/v1/health")
		return err == nil && response.Body.Close() == nil
	})
}

// Messages lists what the server keeps of a topic, withdrawals too.
func (n *Ntfy) Messages(topic string) (messages []NtfyMessage) {
	n.desk.T.Helper()
	response, err := http.Get(n.URL + "/" + topic + "/json?poll=1")
	Must(n.desk.T, err)
	defer response.Body.Close()
	for lines := bufio.NewScanner(response.Body); lines.Scan(); {
		var m NtfyMessage
		Must(n.desk.T, json.Unmarshal(lines.Bytes(), &m))
		messages = append(messages, m)
	}
	return messages
}

// Publish is what anyone who knows a topic can do.
func (n *Ntfy) Publish(topic, text string) {
	n.desk.T.Helper()
	response, err := http.Post(n.URL+"/"+topic, "text/plain", strings.NewReader(text))
	Must(n.desk.T, err)
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		n.desk.T.Fatalf("ntfy answers %s", response.Status)
	}
}
