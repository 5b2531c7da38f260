package setup_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
	"github.com/ring-mcp/ring-mcp/setup"
)

// This one runs on every system, with each one's own folders and paths.
func TestEveryClientIsRegisteredAndRemoved(t *testing.T) {
	home := scratch.Home(t)
	if err := setup.Install(t.Context(), t.Output(), setup.Options{Clients: setup.ClientNames(), Hooks: true, Note: true}); err != nil {
		t.Fatal(err)
	}
	self, _ := os.Executable()
	self, _ = filepath.EvalSymlinks(self)
	registrations := setup.Registrations()
	for _, r := range registrations {
		if r.Err != nil || r.Command != self || len(r.Advice()) > 0 {
			t.Errorf("got %+v, advice %q", r, r.Advice())
		}
	}
	hooks := setup.RegisteredHooks()
	for _, h := range hooks {
		if !slices.Equal(h.Commands, []string{self}) || len(h.Advice) > 0 {
			t.Errorf("got %+v", h)
		}
	}
	if len(registrations) != len(setup.ClientNames()) || len(hooks) != 5 {
		t.Errorf("got %d registrations and %d clients with hooks", len(registrations), len(hooks))
	}

	if err := setup.Uninstall(t.Context(), t.Output(), setup.Options{}); err != nil {
		t.Fatal(err)
	}
	_ = filepath.WalkDir(home, func(path string, entry os.DirEntry, err error) error {
		if err != nil || !entry.IsDir() && !strings.Contains(path, ".bak-") {
			t.Errorf("left %s (%v)", path, err)
		}
		return nil
	})
}
