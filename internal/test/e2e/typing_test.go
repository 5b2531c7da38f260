//go:build linux && desktop

package e2e

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

func TestAScriptGetsOneOfItsOptionsOrNothing(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	ask := startAsk(d, "Deploy?", "--option", "Yes", "--option", "No", "--single")
	d.AwaitReady(1)
	d.Key("Return")
	d.Answer("1 moment")
	d.Key("Down", "Return")
	expectAsk(t, ask, 0, "No\n")
}

func TestAFarAgentCanBeAnsweredInWords(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	call := far.Client().Ring(titled("T", "options", []string{"Commit", "Revert"}))
	d.Answer("no wait")
	call.Expect("User answered: no wait")
}

func TestAHooksQuestionCanBeSkipped(t *testing.T) {
	t.Parallel()
	c := newClaude(desk.New(t))
	hook := c.neglect("questions")
	c.AwaitReady(2)
	c.Key("Return", "Down", "Down", "Down", "Return")
	c.Answer("1")
	hook.ExitCode()
	mustContain(t, hook.Out.String(), `"answers":{"Which extras?":"Backups"}`)
}
