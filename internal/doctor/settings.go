package doctor

import (
	"context"
	"errors"
	"os"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/config"
)

func checkSettingsFile(context.Context) (findings []finding) {
	file := config.ReadFile()
	if err := file.Err(); err != nil {
		findings = append(findings, fail("settings", err, "edit the file. Rings still show, and its other settings apply"))
	} else if file.Exists {
		findings = append(findings, pass("settings", file.Path))
	}
	for _, silence := range config.Silences(file, time.Now()) {
		findings = append(findings, note("silence", silence))
	}
	return findings
}

func checkVariables(context.Context) []finding {
	_, longTurnErr := config.LongTurn()
	if err := errors.Join(settingsWith(nil), longTurnErr); err != nil {
		return []finding{fail("settings", err, "change the variable where it is set, such as your shell's profile")}
	}
	return nil
}

// settingsWith says why rings would be refused or dropped with these further variables.
func settingsWith(env []string) error {
	for _, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		if old, set := os.LookupEnv(name); set {
			defer func() { _ = os.Setenv(name, old) }()
		} else {
			defer func() { _ = os.Unsetenv(name) }()
		}
		_ = os.Setenv(name, value)
	}
	settings, err := config.Read()
	if err == nil && settings.Disabled {
		return errors.New("RING_DISABLED is set, so no ring is shown")
	}
	return err
}
