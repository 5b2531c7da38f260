//go:build linux

package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

func TestMain(m *testing.M) { testdesk.Main(m) }

func TestToolsAreAlwaysLoadedAndReadOnly(t *testing.T) {
	t.Parallel()
	list := testdesk.Bare(t).Client().Request("tools/list", testdesk.Args{}).Reply().Line
	testdesk.MustContain(t, list, `"name":"ring"`, `"name":"ring_wait"`)
	for _, part := range []string{`"anthropic/alwaysLoad":true`, `"readOnlyHint":true`} {
		if strings.Count(list, part) != 2 {
			t.Errorf("both tools need %s: %s", part, list)
		}
	}
}

func TestBadArgumentsNameTheFieldAndOpenNothing(t *testing.T) {
	t.Parallel()
	d := testdesk.Bare(t)
	client := d.Client()
	for _, c := range []struct {
		args any
		want []string
	}{
		{nil, []string{"title", "message"}},
		{testdesk.Titled(strings.Repeat("é", 201)), []string{"title", "200", "201"}},
		{testdesk.Titled("T", "message", strings.Repeat("字", 5001)), []string{"message", "5000"}},
		{testdesk.Titled("T", "options", slices.Repeat([]string{"x"}, 13)), []string{"options", "12"}},
		{testdesk.Titled("T", "options", []string{"a", strings.Repeat("x", 201)}), []string{"option 2", "200"}},
		{testdesk.Titled("T", "options", "Yes, No"), []string{"options", "strings"}},
		{testdesk.Titled("T", "options", []string{"a"}, "selectionMode", "some"), []string{"selectionMode", `"single"`}},
		{testdesk.Titled("T", "timeoutMs", 600), []string{"timeoutMs", "milliseconds", "1000 to 3600000", "0 waits forever"}},
		{testdesk.Titled("T", "timeoutMs", "5s"), []string{"timeoutMs", "milliseconds"}},
		{testdesk.Titled("T", "wait", "no"), []string{"wait", "true or false"}},
	} {
		reply := client.Tool("ring", c.args).Reply()
		if !reply.IsError {
			t.Fatalf("want a tool error, got %s", reply.Line)
		}
		testdesk.MustContain(t, reply.Texts[0], c.want...)
	}
	if _, err := os.Stat(d.Spool); err == nil {
		t.Error("a refused call made the spool")
	}
}

func TestGarbageDoesNotEndTheServer(t *testing.T) {
	t.Parallel()
	client := testdesk.Bare(t).Client()
	garbage := []string{"garbage", `{"jsonrpc":"2.0","id":`, "[]", "\x00\xff", `{"id":99}`, strings.Repeat("x", 17<<20)}
	for _, line := range append(garbage, "", "\r") {
		client.SendLine(line)
	}
	testdesk.MustContain(t, client.Tool("no_such_tool", nil).Reply().Line, `"error"`)
	testdesk.MustContain(t, client.Request("ping", nil).Reply().Line, `"result"`)
	if errors := client.Other(); len(errors) != len(garbage) {
		t.Errorf("want an error for each of %d lines, got %q", len(garbage), errors)
	}
}

func TestDisabledAsksNobody(t *testing.T) {
	t.Parallel()
	d := testdesk.Bare(t)
	client := d.Client("RING_DISABLED=1")
	testdesk.MustContain(t, client.Ring(testdesk.Titled("T")).Text(), "disabled", "nobody was asked")
	d.Await("a note on stderr", func() bool { return strings.Contains(client.Err.String(), "RING_DISABLED") })
	if _, err := os.Stat(d.Spool); err == nil {
		t.Error("a disabled call made the spool")
	}
}

func TestBadSettingsAreReported(t *testing.T) {
	t.Parallel()
	d := testdesk.Bare(t)
	for _, setting := range []string{"RING_DISABLED=maybe", "RING_TIMEOUT_MS=600", "RING_TIMEOUT_MS=5s", "RING_CALL_LIMIT_MS=-1"} {
		name, value, _ := strings.Cut(setting, "=")
		client := d.Client(setting)
		reply := client.Ring(testdesk.Titled("T")).Reply()
		if !reply.IsError {
			t.Fatalf("%s: want a tool error, got %s", setting, reply.Line)
		}
		testdesk.MustContain(t, reply.Texts[0], name, value)
		d.Await("a note on stderr", func() bool { return strings.Contains(client.Err.String(), name) })
	}
}

func TestFallbackKeepsTheTextOutOfArguments(t *testing.T) {
	t.Parallel()
	d := testdesk.Bare(t)
	bin := d.Root + "/spies"
	testdesk.Must(t, os.Mkdir(bin, 0o755))
	testdesk.Must(t, os.WriteFile(d.Root+"/spy", []byte("#!/bin/sh\necho \"$@\" >> "+d.Root+"/arguments\n"), 0o755))
	d.Run("cp", d.Root+"/spy", bin+"/notify-send")
	client := d.Client("PATH=" + bin + ":" + os.Getenv("PATH"))

	testdesk.MustContain(t, client.Ring(testdesk.Args{"title": "hunter2", "message": "hunter2"}).Text(), "notification was sent")
	if arguments := d.Run("cat", d.Root+"/arguments"); strings.Contains(arguments, "hunter2") {
		t.Errorf("notify-send was given %s", arguments)
	}
}
