//go:build linux && desktop

package e2e

import (
	"os"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

const permissionFile = `{"title":"Allow Bash?","message":"$ rm -r build","options":["Allow","Deny"],"selectionMode":"single","allowText":true,"permission":true}`

func watch(d *desk.Desk) *desk.Terminal {
	terminal := d.StartInTerminal(d.Command("ring-mcp", "answer", "--watch"), "")
	terminal.Expect("Watching")
	return terminal
}

func TestWatchAnswersOnAMachineWithNoDisplay(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	withUI(d, nil)
	terminal, client := watch(d), d.Client()
	first := client.Ring(titled("Pick\x1b[2J\b", "options", []string{"Postgres", "SQLite"}))
	terminal.Expect("\a", "Ring: Pick<U+0008>", "shop-api", "2. SQLite", "leaves it open")
	second := client.Ring(titled("Second"))
	terminal.Expect("\aAlso waiting: Second")
	terminal.Type("2 | v3\r")
	first.Expect("User answered: Selected: SQLite | Note: v3")
	terminal.Expect("Ring: Second", "leaves it open")
	terminal.Type("\r")
	terminal.Expect("Left open")
	terminal.Type("\r")
	terminal.Expect("Ring: Second", "leaves it open")
	terminal.Type("\x03")
	mustContain(t, second.Text(), "no answer will come", "answer --watch")
	awaitHistory(d, "answered (terminal)")
	awaitEmptySpool(d)
}

func TestInputBegunBeforeARingWasPrintedNeverAnswersIt(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	terminal, client := watch(d), d.Client()
	terminal.Type("git pu")
	terminal.Expect("git pu")
	first, second := client.Ring(titled("First")), client.Ring(titled("Second"))
	terminal.Expect("Ring: First", "leaves it open")
	terminal.Type("sh\r")
	terminal.Expect("Not sent")
	d.PassGuard()
	terminal.Type("one\rand the rest of a paste\r")
	terminal.Expect("of a paste")
	d.PassGuard()
	terminal.Type("\r")
	first.Expect("User answered: one\nand the rest of a paste")
	terminal.Expect("Ring: Second", "leaves it open")

	ahead := d.StartInTerminal(d.Command("ring-mcp", "answer"), "typed ahead\r")
	ahead.Expect("Not sent", "Ring: Second", "leaves it open")
	endless := d.Start(d.Command("sh", "-c", `yes | "$0" answer`, d.Bin+"/ring-mcp"))
	d.Await("the ring in the pipe's output", func() bool { return strings.Contains(endless.Out.String(), "leaves it open.\nNot sent") })
	ahead.Type("two\r")
	second.Expect("User answered: two")
	if code := ahead.ExitCode() + endless.ExitCode(); code != 0 {
		t.Errorf("exit code %d", code)
	}
}

func TestAPermissionTakesTheWordAllowAndNoFlag(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	terminal := watch(d)
	desk.Must(t, os.WriteFile(d.Spool+"/requests/p.json", []byte(permissionFile), 0o600))
	terminal.Expect("> $ rm -r build", "allow: Allow", "leaves it open")
	mustFail(d, "no flag can allow", "answer", "p", "--option", "Allow")
	for _, line := range []string{"1", "y"} {
		terminal.Type(line + "\r")
		terminal.Expect("takes the word allow")
	}
	terminal.Type("allow\r")
	terminal.Expect("Sent")
	mustContain(t, d.Run("cat", d.Spool+"/responses/p.json"), `"selected":["Allow"]`)
}

func TestAnswerByIDAndItsRefusals(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	if got := d.Run("ring-mcp", "list", "--json"); got != "[]" || len(d.Daemons()) > 0 {
		t.Errorf("with no ring, list printed %s", got)
	}
	ask := d.Start(d.Command("ring-mcp", "ask", "--title", "Deploy", "--message", "M", "--option", "a", "--option", "b", "--option", "c"))
	id := listed(d, 1)[0]
	mustContain(t, d.Run("ring-mcp", "list"), id+"  Deploy  (shop-api, script, just now)")
	mustFail(d, `"d" is not an option`, "answer", id, "--option", "d")
	mustFail(d, "takes no text", "answer", id, "--text", "words")
	mustFail(d, "needs --option", "answer", id)
	mustFail(d, `no open ring has the id "`+id[:8]+`"`, "answer", id[:8], "--dismiss")
	agent := d.Command("ring-mcp", "answer", id, "--option", "a")
	agent.Env = append(agent.Env, "CLAUDECODE=1")
	if out, err := agent.CombinedOutput(); err == nil || !strings.Contains(string(out), "CLAUDECODE") {
		t.Errorf("in an agent's shell: %v, %s", err, out)
	}

	d.Run("ring-mcp", "answer", id, "--option", "c", "--option", "a")
	if ask.ExitCode() != 0 || ask.Out.String() != "a\nc\n" {
		t.Errorf("ask printed %q", &ask.Out)
	}
	d.AwaitNoDaemon()
	mustFail(d, "it was answered in a terminal", "answer", id, "--text", "too late")
	awaitHistory(d, "Unsent draft: too late")
}

func TestTheLoserOfARaceIsToldAndKeepsItsDraft(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	dunst := d.StartNotifications()
	terminal, client := watch(d), d.Client()

	call := client.Ring(titled("First"))
	terminal.Expect("Ring: First", "leaves it open")
	terminal.Type("slow in the ")
	d.Answer("window")
	call.Expect("User answered: window")
	terminal.Expect("it was answered in the window")
	terminal.Type("terminal\r")
	terminal.Expect("Not sent")
	awaitHistory(d, "Unsent draft: slow in the terminal")

	call = client.Ring(titled("Second"))
	writeDraft(d, 1, "slow in the window")
	terminal.Expect("Ring: Second", "leaves it open")
	terminal.Type("terminal\r")
	call.Expect("User answered: terminal")
	d.Await("the window to close", func() bool { return len(d.WindowProcesses()) == 0 })
	d.Await("a notification", func() bool { return strings.Contains(dunst.Out.String(), "Not sent: Second") })
	awaitHistory(d, "Unsent draft: slow in the window")
}

func TestNothingMeantForARingReachesTheShell(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	watch(d)
	client := d.Client()
	answer := func(title string) (*desk.Call, *desk.Terminal) {
		call := client.Ring(titled(title))
		listed(d, 1)
		shell := d.Command("sh", "-c", `"$0" answer; echo prompt; read line; echo "the shell got [$line]"`, d.Bin+"/ring-mcp")
		terminal := d.StartInTerminal(shell, "")
		terminal.Expect("leaves it open")
		return call, terminal
	}
	expectUntouchedShell := func(terminal *desk.Terminal) {
		terminal.Expect("prompt")
		terminal.Type("mine\r")
		terminal.Expect("the shell got [mine]")
	}

	_, terminal := answer("Closes")
	terminal.Type("do not ")
	terminal.Expect("do not ")
	d.Run("ring-mcp", "answer", listed(d, 1)[0], "--dismiss")
	terminal.Expect("That ring has closed", "Press Enter")
	terminal.Type("reboot\r")
	expectUntouchedShell(terminal)
	awaitHistory(d, "Unsent draft: do not reboot")

	call, terminal := answer("Marked paste")
	terminal.Type("\x1b[200~panic\r\tmain.go\r\x1b[201~\r")
	call.Expect("User answered: panic\n\tmain.go")
	expectUntouchedShell(terminal)

	call, terminal = answer("Unmarked paste")
	terminal.Type(strings.Repeat("a line of a log\r", 100) + "END\r")
	terminal.Expect("END")
	d.PassGuard()
	terminal.Type("\r")
	call.Expect("User answered: " + strings.Repeat("a line of a log\n", 100) + "END")
	expectUntouchedShell(terminal)
}

func TestTheDesktopIsToldWhenAFarTerminalIsFirst(t *testing.T) {
	t.Parallel()
	d, far, _ := attached(t)
	dunst := d.StartNotifications()
	call := far.Client().Ring(titled("Far"))
	writeDraft(d, 1, "slow")
	far.Run("ring-mcp", "answer", listed(far.Desk, 1)[0], "--text", "quick")
	call.Expect("User answered: quick")
	d.Await("a notification", func() bool { return strings.Contains(dunst.Out.String(), "Not sent: Far") })
	awaitHistory(d, "Unsent draft: slow")
}

func TestWhatGoesBackIsTheOptionThatWasShown(t *testing.T) {
	t.Parallel()
	d := desk.New(t)
	client := d.Client()
	question := titled("Backups", "options", []string{"Keep them\x1b]0;, no, delete them\a", "Ask later"}, "selectionMode", "single")
	call := client.Ring(question)
	d.AwaitReady(1)
	d.Key("1", "Return")
	call.Expect("User answered: Selected: Keep them")

	call = client.Ring(question)
	d.Run("ring-mcp", "answer", listed(d, 1)[0], "--option", "Keep them")
	call.Expect("User answered: Selected: Keep them")
}

func TestANoticeOfAPromptStillTakesOKByFlagAndClearingTellsOfTheAnswer(t *testing.T) {
	t.Parallel()
	d := desk.Headless(t)
	terminal := watch(d)
	desk.Must(t, os.WriteFile(d.Spool+"/requests/n.json", []byte(`{"title":"T","message":"M","options":["OK"],"permission":true}`), 0o600))
	terminal.Expect("> M", "Only the agent's own terminal")
	d.Run("ring-mcp", "answer", "n", "--option", "OK")
	mustContain(t, d.Run("cat", d.Spool+"/responses/n.json"), `"selected":["OK"]`)
	awaitHistory(d, "dismissed (terminal)")
	mustContain(t, d.Run("ring-mcp", "history", "--clear"), "stay in "+d.Spool+"/responses: 1 now")
}
