//go:build linux && desktop

package e2e

import (
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

func TestPhoneNeverChangesAnAnswerThatTheServerMayHold(t *testing.T) {
	r := pairPhone(t, testdesk.Headless, "--allow-prompts")
	response := r.post("edit", editPrompt())
	r.followPush(1)
	r.phone.Tap("radio", "Allow")
	r.phone.Do("write", "as typed")
	r.phone.Do("refuse", "400")
	r.phone.Tap("button", "Allow")
	r.phone.See("Not sent yet. The server answers with error 400")
	mustContain(t, r.phone.Do("read"), `radio "Deny" [disabled]`, `[disabled]: as typed`, `button "Dismiss" [disabled]`)

	// Nor does closing its notice forget an answer.
	r.server.Kill()
	r.phone.Do("refuse")
	r.phone.Do("reload")
	r.phone.Tap("button", "Close")
	r.server.StartAfresh()
	mustContain(t, response().String(), "Selected: Allow", "as typed")
}

// standIn replaces the server, inside the page, with one whose replies never end.
const standIn = `(async () => {
	const ntfy = await import("./ntfy.js");
	const pairing = {server: location.origin};
	const real = fetch;
	let sent = 0;
	window.fetch = async () => new Response(new ReadableStream({pull(stream) {
		if (++sent > 100) throw new Error("the page read on");
		stream.enqueue(new Uint8Array(1 << 20));
	}}));
	const file = await ntfy.content(pairing, {id: "a", attachment: {size: 1}}, false, new AbortController().signal);
	const reply = await ntfy.send(pairing, "topic", new Uint8Array(1)).catch((error) => error.name);
	window.fetch = async () => new Response(new Blob([new Uint8Array(1 << 20), '\n{"id":"next"}\n']));
	const {value} = await ntfy.listen(pairing, ["topic"], "none", new AbortController()).next();
	window.fetch = real;
	return [file.length, reply, sent < 20, value.id].join();
})()`

// hangsUp is a server that says twice that the connection is open, and ends it.
// It returns the page's first pauses, and the asks that the connections cost.
const hangsUp = `(async () => {
	const {Machine} = await import("./machine.js");
	const [realFetch, realTimeout] = [fetch, setTimeout];
	const pauses = [];
	let asks = 0;
	window.fetch = async (_, {method}) => new Response(method ? '{"time":1}' : '{"event":"open","time":1}\n'.repeat(2));
	const machine = new Machine({server: location.origin}, {seal: async () => new Uint8Array(++asks)}, () => {}, () => {});
	await new Promise((resolve) => {
		window.setTimeout = (step, wait) => {
			if (!String(step).includes("connect()")) return 0;
			return pauses.push(wait) < 4 ? realTimeout(step, 20) : resolve();
		};
		machine.connect();
	});
	[window.fetch, window.setTimeout] = [realFetch, realTimeout];
	return pauses + " for " + asks;
})()`

func TestPhonePageLimitsWhatAServerCanCostIt(t *testing.T) {
	r := unpairedRig(t, testdesk.Headless)
	r.phone.Do("open", r.phone.Page)
	mustContain(t, r.phone.Do("evaluate", standIn), "0,SyntaxError,true,next")
	mustContain(t, r.phone.Do("evaluate", hangsUp), "500,1000,2000,4000 for 4")
}

func TestPhoneKeepsOpenTheRingThatIsBeingWrittenIn(t *testing.T) {
	r := pairPhone(t, testdesk.Headless)
	older := editPrompt()
	older.Created = time.Now().Add(-time.Minute)
	r.Client().Ring(pickADatabase())
	r.followPush(1)
	r.phone.See("Postgres")
	// A keyboard reaches the field without a tap.
	r.phone.Do("evaluate", `document.querySelector("textarea").focus(), document.execCommand("insertText", false, "half a thought")`)
	r.post("edit", older)
	r.phone.See("2 waiting")
	mustContain(t, r.phone.Do("read"), `radio "Postgres`, "half a thought")
}

func TestPhoneKeepsAReplyThatWasDismissed(t *testing.T) {
	r := pairPhone(t, testdesk.Headless)
	client := r.Client()
	call := client.Ring(titled("Slip"))
	r.followPush(1)
	r.phone.Do("write", "a careful reply")
	r.phone.Tap("button", "Dismiss")
	call.Expect(ring.Outcome{Status: ring.Dismissed}.String())
	r.phone.See("Dismissed: Slip")
	r.phone.Do("reload")
	r.phone.See("Paired with laptop")
	mustContain(t, r.phone.Do("read"), "Not sent: Slip", "it was dismissed on the phone", "a careful reply")
	r.phone.Tap("button", "Close")

	// The ring ends before the dismissal arrives.
	client.Ring(titled("Overtaken"))
	r.phone.See("Overtaken")
	r.phone.Do("write", "another reply")
	r.phone.Do("intercept", "Dismiss")
	r.Run("ring-mcp", "answer", listed(r.Desk, 1)[0], "--text", "first")
	r.phone.See("Nothing is waiting")
	mustContain(t, r.phone.Do("read"), "Not sent: Overtaken", "it was answered in a terminal", "another reply")
}
