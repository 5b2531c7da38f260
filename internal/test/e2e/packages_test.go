//go:build linux && desktop

package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestAMissingPackageIsFoundAmongThousandsInstalled(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("apt-get"); err != nil {
		desk.Skip(t, "this system has no apt")
	}
	d := desk.Headless(t)
	var status strings.Builder
	for i := range 8000 {
		fmt.Fprintf(&status, "Package: some-installed-package-%d\nStatus: install ok installed\nVersion: 1\nArchitecture: all\n\n", i)
	}
	desk.Must(t, os.WriteFile(d.Root+"/status", []byte(status.String()), 0o600))
	d.Setenv("DPKG_ADMINDIR=" + d.Root)
	got := d.Run(desk.Repo(t)+"/scripts/missing-packages.sh", "some-installed-package-1", "gcc")
	if strings.TrimSpace(got) != "gcc" {
		t.Errorf("it lacks %q", got)
	}
}
