package sound

import (
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
)

// ALSA is told to include a pipe that nobody writes to, so opening a device hangs for good.
func TestAStuckDeviceHoldsUpNobody(t *testing.T) {
	dir := t.TempDir()
	config := fmt.Sprintf("<%s/pipe>\n", dir)
	if err := syscall.Mkfifo(dir+"/pipe", 0o600); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(dir+"/alsa.conf", []byte(config), 0o600); err != nil {
		t.Fatal(err)
	}
	t.Setenv("ALSA_CONFIG_PATH", dir+"/alsa.conf")

	bell := NewBell()
	for i := range 1000 {
		bell.Set(Chime(i % 3))
	}
	bell.FadeOut()
	if err := Check(); err == nil || !strings.Contains(err.Error(), "did not open within") {
		t.Errorf("Check() = %v, want it to say that the device did not open", err)
	}
}
