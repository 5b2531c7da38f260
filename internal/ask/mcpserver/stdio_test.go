package mcpserver

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"
)

// exchange sends lines after a handshake, and returns the lines that answer them.
func exchange(t *testing.T, lines ...string) []string {
	t.Setenv("RING_DISABLED", "1")
	const hello = `{"jsonrpc":"2.0","id":"hello","method":"initialize","params":{"protocolVersion":"2025-03-26","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}`
	out, err := os.Create(t.TempDir() + "/out")
	if err != nil {
		t.Fatal(err)
	}
	defer out.Close()
	if err := Serve(t.Context(), strings.NewReader(hello+"\n"+strings.Join(lines, "\n")), out, io.Discard); err != nil {
		t.Fatal(err)
	}
	all, _ := os.ReadFile(out.Name())
	return slices.DeleteFunc(slices.Collect(strings.Lines(string(all))), func(line string) bool { return strings.Contains(line, `"id":"hello"`) })
}

func ping(id string) string { return `{"jsonrpc":"2.0","id":` + id + `,"method":"ping"}` }

func TestEachLineGetsTheReplyThatIsDue(t *testing.T) {
	const note = `{"jsonrpc":"2.0","method":"notifications/initialized"}`
	const call = `{"jsonrpc":"2.0","id":1.25,"method":"tools/call","params":{"name":"ring","arguments":{"title":"T","message":"M"}}}`
	for line, parts := range map[string][]string{
		ping("9007199254740993"):                {`"id":9007199254740993,`, "result"},
		ping("123456789012345678901"):           {`"id":123456789012345678901,`, "result"},
		ping("1.5"):                             {`"id":1.5,`, "result"},
		ping(`"\u00001"`):                       {`"id":"\u00001",`, "result"},
		ping("null"):                            {`"id":null`, "-32600"},
		ping("[1]"):                             {`"id":null`, "-32600"},
		`{"id":7,"method":"ping"}`:              {`"id":7,`, "-32600"},
		`{"jsonrpc":"2.0","id":"a"}`:            {`"id":"a"`, "-32600"},
		`{"jsonrpc":"2.0","id":2.5,"method":4}`: {`"id":2.5,`, "-32600"},
		`{"jsonrpc":"2.0","id":3,"method":"ping","params":1}`: {`"id":3,`, "-32600"},
		"42":  {`"id":null`, "-32600"},
		"[]":  {`{"error":{"code":-32600`},
		"[{":  {`"id":null`, "-32700"},
		"[1]": {`[{"error":{"code":-32600`},
		"[" + ping("1") + "," + note + ",5," + call + "]": {"[{", `"id":1,`, "-32600", `"id":1.25,`, "disabled"},
		"[" + note + "]": nil,
	} {
		got := exchange(t, line)
		if len(got) != min(len(parts), 1) || slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(got[0], part) }) {
			t.Errorf("%s: got %q, want one line with %q", line, got, parts)
		}
	}
}

func TestBatchDoesNotWaitForACancelledCall(t *testing.T) {
	const call = `{"jsonrpc":"2.0","id":1e30,"method":"tools/call","params":{"name":"ring_wait","arguments":{"id":"none"}}}`
	t.Setenv("RING_SPOOL_DIR", t.TempDir())
	got := exchange(t, "["+call+`,{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":1e30}},`+ping("2")+"]")
	if len(got) != 1 || !strings.Contains(got[0], `"id":2,`) {
		t.Errorf("got %q", got)
	}
}
