//go:build unix

package config

import (
	"maps"
	"os"
	"testing"
)

func TestAMacsShellsShareOneSpool(t *testing.T) {
	const userTemp = "/var/folders/ab/cdef/T/"
	scripted := t.TempDir()
	if err := os.MkdirAll(scripted+"/ring-mcp/requests", 0o700); err != nil {
		t.Fatal(err)
	}
	type variables = map[string]string
	for name, c := range map[string]struct {
		env      variables
		userTemp string
		want     variables
	}{
		"a stripped environment":  {nil, userTemp, variables{"TMPDIR": userTemp}},
		"an ordinary shell":       {variables{"TMPDIR": userTemp}, "not asked for", nil},
		"nix-shell":               {variables{"TMPDIR": userTemp + "nix-shell.x"}, userTemp, variables{spoolDirVariable: userTemp + "ring-mcp"}},
		"a script's own spool":    {variables{"TMPDIR": scripted}, userTemp, nil},
		"a spool that was chosen": {variables{"TMPDIR": t.TempDir(), spoolDirVariable: "/spool"}, userTemp, nil},
		"a sandbox":               {variables{"TMPDIR": t.TempDir()}, "", nil},
	} {
		t.Run(name, func(t *testing.T) {
			for _, variable := range []string{"TMPDIR", spoolDirVariable} {
				value, isGiven := c.env[variable]
				if t.Setenv(variable, value); !isGiven {
					_ = os.Unsetenv(variable)
				}
			}
			if got := darwinDefaults(func() string { return c.userTemp }); !maps.Equal(got, c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
		})
	}
}
