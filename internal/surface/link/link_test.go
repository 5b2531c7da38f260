package link

import (
	"bytes"
	"context"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/wire"
	"github.com/ring-mcp/ring-mcp/ipc"
)

func TestHostOf(t *testing.T) {
	for command, want := range map[string]string{
		"ssh build-box":                  "build-box",
		"ssh -i /a/key me@10.0.0.1 -p 2": "me@10.0.0.1",
		"ssh box env PATH=/opt/bin":      "box",
		"docker exec -i dev":             "dev",
		"kubectl exec -i pod --":         "pod",
		"wsl.exe":                        "wsl",
	} {
		if got := HostOf(strings.Fields(command)); got != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}

// readAll returns the messages that an end would take from a stream.
func readAll(stream io.Reader) (messages []message) {
	c := newConn(stream, io.Discard, attachMark, relayMark)
	for {
		m, err := c.Next(context.Background(), time.Minute)
		if err != nil {
			return messages
		}
		messages = append(messages, m)
	}
}

func TestANewerFarRequestIsRefusedAndNotCutDown(t *testing.T) {
	far := ring.Request{Question: ring.Question{Title: "T", Message: "M"}, Version: ring.FormatVersion + 1}
	if err := new(farRings).restrict(far, 0).Validate(); err == nil || !strings.Contains(err.Error(), "upgrade") {
		t.Errorf("got %v", err)
	}
}

func FuzzWire(f *testing.F) {
	f.Add("Welcome\nno line break" + relayMark + `{"kind":"hello","protocol":1,"now":"0001-01-01T00:00:00Z"}` + "\r\n")
	f.Add(relayMark + `{"kind":"opened","id":"../x","request":{"title":"T","message":"M","origin":{"host":"other"},"owner":"o","display":{"x11":":9"},"created":"9999-01-01T00:00:00Z"}}`)
	f.Add(relayMark + `{"kind":"ended","outcome":{"status":"answered","text":"` + relayMark + `{"}}`)
	f.Fuzz(func(t *testing.T, stream string) {
		for _, m := range readAll(strings.NewReader(stream)) {
			request := (&farRings{host: "box"}).restrict(m.Request, time.Since(m.Now))
			age := time.Since(request.Created)
			if request.Origin.Host != "box" || request.Owner != "" || request.Display != (ring.Display{}) || age < 0 || age > ipc.LeaseLife+time.Minute {
				t.Errorf("admitted %+v", request)
			}

			var line bytes.Buffer
			if err := wire.Write(&line, relayMark, message{Kind: ended, ID: m.ID, Outcome: m.Outcome}); err != nil {
				t.Fatal(err)
			}
			if again := readAll(&line); len(again) != 1 || again[0].Outcome.String() != m.Outcome.String() {
				t.Errorf("%+v came back as %+v", m.Outcome, again)
			}
		}
	})
}
