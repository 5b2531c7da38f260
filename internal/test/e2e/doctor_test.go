//go:build linux && desktop

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestDoctorPassesAHealthyDesk(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	d.StartSpeakers()
	d.StartNotifications()
	desk.Must(t, os.WriteFile(d.Root+"/script", []byte("#!/bin/sh\necho 2.1.358\n"), 0o755))
	d.Run("cp", d.Root+"/script", d.Root+"/claude")
	d.Setenv("PATH=" + d.Root + ":" + os.Getenv("PATH"))
	d.Run("ring-mcp", "setup", "--hooks")
	d.Run("ring-mcp", "setup", "--client", "codex")

	doctor := d.Start(d.Command("ring-mcp", "doctor", "--ring"))
	d.Answer("heard it")
	if doctor.ExitCode() != 0 || strings.Contains(doctor.Out.String(), "note  ") {
		t.Errorf("got %s%s", &doctor.Out, &doctor.Err)
	}
	for _, subject := range []string{"Claude Code", "Codex", "hooks", "window program", "display", "audio", "graphics", "spool", "fallback", "test ring"} {
		mustContain(t, doctor.Out.String(), "ok    "+subject)
	}
	mustContain(t, doctor.Out.String(), "User answered: heard it")
}

func TestDoctorFailsEachPartThatABareMachineLacks(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	doctor := d.Start(d.Command("ring-mcp", "doctor", "--ring"))
	if code := doctor.ExitCode(); code != 1 {
		t.Errorf("the exit status is %d", code)
	}
	mustContain(t, doctor.Out.String(), "FAIL  client", "Fix: run `ring-mcp setup`", "FAIL  display", "FAIL  audio", "FAIL  fallback", "FAIL  test ring")
}
