package sysfont

import (
	"os"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func TestMain(m *testing.M) {
	if os.Getenv("RING_TEST_FONT") != "" { // ranInNewProcess has made a home
		m.Run()
		return
	}
	scratch.Main(m)
}
