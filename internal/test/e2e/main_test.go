//go:build linux && desktop

package e2e

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

func TestMain(m *testing.M) { testdesk.Main(m) }

var (
	titled      = testdesk.Titled
	mustContain = testdesk.MustContain
	mustFail    = (*testdesk.Desk).MustFail
	listed      = (*testdesk.Desk).Listed
	withUI      = (*testdesk.Desk).WithUI
	startAsk    = (*testdesk.Desk).StartAsk
)
