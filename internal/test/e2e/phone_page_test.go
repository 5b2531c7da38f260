//go:build linux && desktop

package e2e

import (
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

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

// pauses fails each try as soon as it is due, on a clock of its own. It returns the first pauses in
// seconds, and the refusals in half an hour: for no reply, for a limit, for one that names a time, and for the allowance.
const pauses = `(async () => {
	const [{Refusal}, pause] = [await import("./ntfy.js"), await import("./pause.js")];
	const refusal = (text, headers) => new Refusal(new Response("", {status: 429, headers}), text);
	const realNow = Date.now;
	const results = [new Error(), refusal(""), refusal("", {"Retry-After": "120"}), refusal('{"code":42908}')].map((error, server) => {
		const pairing = {server, token: ""};
		const tries = [];
		for (let now = 0; now < 1800; now += 0.5) {
			Date.now = () => 1e12 + now * 1000;
			if (!pause.isPaused(pairing)) tries.push(now), pause.fail(pairing, error);
		}
		return tries[1] + "/" + tries.length;
	});
	Date.now = realNow;
	return results.join(" ");
})()`

func TestPhoneAnswersWithItsStorageFull(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	call := r.Client().Ring(titled("Full"))
	r.visit(1, "Full")
	r.phone.Call(`() => {
		for (let size = 1 << 22, key = 0; size > 0; key++) {
			try { localStorage.setItem(key, "x".repeat(size)) } catch { size >>= 1 }
		}
	}`)
	r.phone.Write("all the same")
	r.phone.Tap("Answer")
	call.Expect("User answered: all the same")
	r.phone.See("The machine has taken your answer")
}

func TestPhonePageLimitsWhatAServerCanCostIt(t *testing.T) {
	r := unpairedRig(t, desk.Headless)
	r.phone.Do("open", r.phone.Page)
	mustContain(t, r.phone.Do("evaluate", standIn), "0,SyntaxError,true,next")
	mustContain(t, r.phone.Do("evaluate", pauses), "0.5/128 5/37 120/15 600/3")
}
