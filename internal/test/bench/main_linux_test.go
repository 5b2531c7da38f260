package bench

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

func TestMain(m *testing.M) { testdesk.Main(m) }
