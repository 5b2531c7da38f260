package document

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/scratch"
)

func TestMain(m *testing.M) { scratch.Main(m) }
