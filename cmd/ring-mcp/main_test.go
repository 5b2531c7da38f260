//go:build linux

package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestMain(m *testing.M) { desk.Main(m) }

func TestToolsAreAlwaysLoadedAndReadOnly(t *testing.T) {
	t.Parallel()
	list := desk.Bare(t).Client().Request("tools/list", desk.Args{}).Reply().Line
	desk.MustContain(t, list, `"name":"ring"`, `"name":"ring_wait"`)
	for _, part := range []string{`"anthropic/alwaysLoad":true`, `"readOnlyHint":true`} {
		if strings.Count(list, part) != 2 {
			t.Errorf("both tools need %s: %s", part, list)
		}
	}
}

func TestBadArgumentsNameTheFieldAndOpenNothing(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	client := d.Client()
	for _, c := range []struct {
		args any
		want []string
	}{
		{nil, []string{"title", "message"}},
		{desk.Titled(strings.Repeat("é", 201)), []string{"title", "200", "201"}},
		{desk.Titled("T", "message", strings.Repeat("字", 5001)), []string{"message", "5000"}},
		{desk.Titled("T", "options", slices.Repeat([]string{"x"}, 13)), []string{"options", "12"}},
		{desk.Titled("T", "options", []string{"a", strings.Repeat("x", 201)}), []string{"option 2", "200"}},
		{desk.Titled("T", "options", "Yes, No"), []string{"options", "strings"}},
		{desk.Titled("T", "options", []string{"a"}, "selectionMode", "some"), []string{"selectionMode", `"single"`}},
		{desk.Titled("T", "timeoutMs", 600), []string{"timeoutMs", "milliseconds", "1000 to 3600000", "0 waits forever"}},
		{desk.Titled("T", "timeoutMs", "5s"), []string{"timeoutMs", "milliseconds"}},
		{desk.Titled("T", "wait", "no"), []string{"wait", "true or false"}},
	} {
		reply := client.Tool("ring", c.args).Reply()
		if !reply.IsError {
			t.Fatalf("want a tool error, got %s", reply.Line)
		}
		desk.MustContain(t, reply.Texts[0], c.want...)
	}
	if _, err := os.Stat(d.Spool); err == nil {
		t.Error("a refused call made the spool")
	}
}

func TestGarbageDoesNotEndTheServer(t *testing.T) {
	t.Parallel()
	client := desk.Bare(t).Client()
	garbage := []string{"garbage", `{"jsonrpc":"2.0","id":`, "[]", "\x00\xff", `{"id":99}`, strings.Repeat("x", 17<<20)}
	for _, line := range append(garbage, "", "\r") {
		client.SendLine(line)
	}
	desk.MustContain(t, client.Tool("no_such_tool", nil).Reply().Line, `"error"`)
	desk.MustContain(t, client.Request("ping", nil).Reply().Line, `"result"`)
	if errors := client.Other(); len(errors) != len(garbage) {
		t.Errorf("want an error for each of %d lines, got %q", len(garbage), errors)
	}
}

func TestDisabledAsksNobody(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	client := d.Client("RING_DISABLED=1")
	desk.MustContain(t, client.Ring(desk.Titled("T")).Text(), "disabled", "nobody was asked")
	d.Await("a note on stderr", func() bool { return strings.Contains(client.Err.String(), "RING_DISABLED") })
	if _, err := os.Stat(d.Spool); err == nil {
		t.Error("a disabled call made the spool")
	}
}

func TestBadSettingsAreReported(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	for _, setting := range []string{"RING_DISABLED=maybe", "RING_TIMEOUT_MS=600", "RING_TIMEOUT_MS=5s", "RING_CALL_LIMIT_MS=-1"} {
		name, value, _ := strings.Cut(setting, "=")
		client := d.Client(setting)
		reply := client.Ring(desk.Titled("T")).Reply()
		if !reply.IsError {
			t.Fatalf("%s: want a tool error, got %s", setting, reply.Line)
		}
		desk.MustContain(t, reply.Texts[0], name, value)
		d.Await("a note on stderr", func() bool { return strings.Contains(client.Err.String(), name) })
	}
}

func TestFallbackKeepsTheTextOutOfArguments(t *testing.T) {
	t.Parallel()
	d := desk.Bare(t)
	bin := d.Root + "/spies"
	desk.Must(t, os.Mkdir(bin, 0o755))
	desk.Must(t, os.WriteFile(d.Root+"/spy", []byte("#!/bin/sh\necho \"$@\" >> "+d.Root+"/arguments\n"), 0o755))
	d.Run("cp", d.Root+"/spy", bin+"/notify-send")
	client := d.Client("PATH=" + bin + ":" + os.Getenv("PATH"))

	desk.MustContain(t, client.Ring(desk.Args{"title": "hunter2", "message": "hunter2"}).Text(), "notification was sent")
	if arguments := d.Run("cat", d.Root+"/arguments"); strings.Contains(arguments, "hunter2") {
		t.Errorf("notify-send was given %s", arguments)
	}
}
