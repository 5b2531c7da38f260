//go:build linux && desktop

package e2e

import (
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/testdesk"
)

// A phoneRig is a machine that is paired with a phone, through a server of its own.
type phoneRig struct {
	*testdesk.Desk
	server *testdesk.Ntfy
	phone  *testdesk.Phone
	paired pairing.Pairing
}

// browsers keeps a small machine from running too many at once.
var browsers = make(chan struct{}, 2)

func pairPhone(t *testing.T, newDesk func(testing.TB) *testdesk.Desk, flags ...string) *phoneRig {
	t.Helper()
	r := unpairedRig(t, newDesk)
	r.paired = r.phone.Pair(r.Desk, r.server, flags...)
	return r
}

func unpairedRig(t *testing.T, newDesk func(testing.TB) *testdesk.Desk, serverFlags ...string) *phoneRig {
	t.Helper()
	t.Parallel()
	browsers <- struct{}{}
	t.Cleanup(func() { <-browsers })
	d := newDesk(t)
	return &phoneRig{Desk: d, server: d.StartNtfy(serverFlags...), phone: d.StartPhone()}
}

func (r *phoneRig) messages(c pairing.Channel) []testdesk.NtfyMessage {
	return r.server.Messages(r.paired.Topic(c))
}

// awaitPushes waits for so many pushes and withdrawals together.
func (r *phoneRig) awaitPushes(n int) []testdesk.NtfyMessage {
	r.T.Helper()
	r.Await(fmt.Sprint(n, " events on the push topic"), func() bool { return len(r.messages(pairing.Push)) >= n })
	return r.messages(pairing.Push)
}

// followPush opens the page as a tap on the nth event's notification would.
func (r *phoneRig) followPush(n int) {
	r.T.Helper()
	r.phone.Do("open", r.awaitPushes(n)[n-1].Click)
}

func (r *phoneRig) awaitNothingRunning() {
	r.T.Helper()
	r.AwaitNoDaemon()
	r.Await("the phone's program to exit", func() bool { return len(r.PhoneProcesses()) == 0 })
}

// expectServerIgnorantOf looks through the database, its journal, the attachments and the log.
func (r *phoneRig) expectServerIgnorantOf(words ...string) {
	r.T.Helper()
	stored := r.server.Err.String()
	testdesk.Must(r.T, filepath.WalkDir(r.server.Dir, func(path string, _ fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path)
		stored += string(content)
		return err
	}))
	if !strings.Contains(stored, "An agent is waiting") {
		r.T.Error("the server's files lack even the push, so they are not where it keeps messages")
	}
	for _, word := range append(words, r.paired.Secret, "laptop", "shop-api") {
		if strings.Contains(stored, word) {
			r.T.Errorf("the server has stored %q", word)
		}
	}
}

// post rings as a script does, under an id of its choice. It returns a wait for the response.
func (r *phoneRig) post(id string, request ring.Request) (response func() ring.Outcome) {
	r.T.Helper()
	r.Run("ring-mcp", "list") // makes the spool
	data, err := json.Marshal(request)
	testdesk.Must(r.T, err)
	testdesk.Must(r.T, os.WriteFile(r.Root+"/request", data, 0o600))
	testdesk.Must(r.T, os.Rename(r.Root+"/request", r.Spool+"/requests/"+id+".json"))
	r.Start(r.Command("ring-mcp", "daemon"))
	return func() (outcome ring.Outcome) {
		r.T.Helper()
		path := r.Spool + "/responses/" + id + ".json"
		r.Await("the response", func() bool {
			data, _ := os.ReadFile(path)
			return json.Unmarshal(data, &outcome) == nil
		})
		testdesk.Must(r.T, os.Remove(path))
		return outcome
	}
}

func pickADatabase() testdesk.Args {
	return testdesk.Args{
		"title": "Pick a database", "message": "The order service needs a store. **Postgres** matches what billing already uses.",
		"options": []string{"Postgres", "SQLite, one file per shop", "In memory for now"}, "selectionMode": "single", "allowText": true,
	}
}

func editPrompt() ring.Request {
	before := strings.Repeat("// …\n", 40) + "export async function orders(req) {\n  const user = await loadUser(req.id);\n  return page(user, { limit: 20 });\n}\n"
	return ring.Request{
		Question: ring.Question{Title: "Allow Edit?", Message: "/work/shop-api/src/api.ts", Options: []string{"Allow", "Deny"}, SelectionMode: ring.Single, AllowText: true},
		Subject:  "Edit src/api.ts", Diff: diff.Files(before, strings.Replace(before, "20 });", "25 });\u202e", 1)),
		Permission: true, Version: ring.LongFormat, Origin: ring.Origin{Project: "shop-api", Branch: "fix/limits", Client: "Claude Code", Prompt: "raise the page size"},
	}
}

func TestPhoneAnswersTheRingsOfTwoMachines(t *testing.T) {
	r := pairPhone(t, testdesk.Headless)
	if address := r.phone.Do("address"); address != r.phone.Page {
		t.Errorf("the address bar still shows %s", address)
	}
	other := testdesk.Headless(t)
	otherPairing := r.phone.Pair(other, r.server, "--name", "build-box")
	if otherPairing.Secret == r.paired.Secret {
		t.Fatal("two machines have one key")
	}
	r.phone.Shoot("paired")

	call := r.Client().Ring(pickADatabase())
	push := r.awaitPushes(1)[0]
	if push.Title != "Ring" || push.Message != "An agent is waiting." || push.Click != r.phone.Page {
		t.Errorf("the push is %+v", push)
	}
	notice := other.Client().Ring(titled("Migration finished", "options", []string{"OK"}))
	r.phone.See("Migration finished") // the page that is open hears the push
	r.followPush(1)
	r.phone.See("2 waiting", "Migration finished", "build-box")
	r.phone.Tap("radio", "Postgres")
	r.phone.Shoot("choice")
	r.phone.Do("write", "and index the órders 🙂")
	r.phone.Do("reload")
	r.phone.See("2 waiting")
	mustContain(t, r.phone.Do("read"), `radio "Postgres" [checked]`, "and index the órders 🙂", "strong: Postgres", `button "Pick a database" [expanded]`)

	r.phone.Tap("button", "Answer")
	call.Expect("User answered: Selected: Postgres | Note: and index the órders 🙂")
	r.phone.See("Sent: Pick a database", "1 waiting")
	r.phone.Shoot("sent")
	if withdrawal := r.awaitPushes(2)[1]; withdrawal.Event != "message_delete" || withdrawal.SequenceID != push.SequenceID {
		t.Errorf("after %+v came %+v", push, withdrawal)
	}
	r.phone.Tap("button", "Dismiss")
	notice.Expect(ring.Outcome{Status: ring.Dismissed}.String())
	r.phone.See("Nothing is waiting")
	awaitHistory(r.Desk, "answered (phone)")
	r.awaitNothingRunning()
	r.expectServerIgnorantOf("Pick a database", "Postgres", "index the", "Migration", "build-box")
	if stored := r.phone.Do("evaluate", "JSON.stringify(localStorage)"); strings.Contains(stored, "draft/") {
		t.Errorf("the browser still holds a draft: %s", stored)
	}

	r.phone.Do("reload")
	r.phone.See("No reply from build-box or laptop")
	r.phone.Shoot("no-daemon")
}

func TestPhoneAllowsAPromptOnlyIfPairedForIt(t *testing.T) {
	r := pairPhone(t, testdesk.Headless)
	response := r.post("edit", editPrompt())
	r.followPush(1)
	r.phone.See("This phone can only deny")
	r.phone.Shoot("deny-only")
	if page := r.phone.Do("read"); strings.Contains(page, `radio "Allow"`) {
		t.Errorf("the page offers to allow:\n%s", page)
	}
	r.phone.Do("write", "not in this release")
	r.phone.Tap("button", "Deny")
	if outcome := response(); len(outcome.Selected) > 0 || outcome.Text != "not in this release" {
		t.Errorf("the outcome is %+v", outcome)
	}
	r.awaitNothingRunning()

	r.paired = r.phone.Pair(r.Desk, r.server, "--allow-prompts")
	response = r.post("edit", editPrompt())
	r.followPush(1)
	r.phone.Tap("radio", "Allow")
	r.phone.Shoot("permission")
	r.phone.Do("reload")
	r.phone.See("/work/shop-api/src/api.ts", "<U+202E>", "fix/limits", "You asked: raise the page size")
	page := r.phone.Do("read")
	mustContain(t, page, "deletion:", "insertion:", `mark: "20"`, `button "Answer" [disabled]`)
	if strings.Contains(page, "[checked]") || strings.Count(page, "Paired with") != 1 {
		t.Errorf("an option is preselected, or the old pairing is left:\n%s", page)
	}
	r.phone.Tap("radio", "Allow")
	r.phone.Tap("button", "Allow")
	if outcome := response(); outcome.String() != "User answered: Selected: Allow" {
		t.Errorf("the outcome is %+v", outcome)
	}
	r.phone.See("Sent: Edit src/api.ts")
	r.expectServerIgnorantOf("api.ts", "loadUser", "this release")
	if history := r.Run("ring-mcp", "history", "--json"); strings.Contains(history, "api.ts") {
		t.Errorf("the history has the prompt's input: %s", history)
	}
}

func writeSketch(t *testing.T, path string) {
	t.Helper()
	sketch := image.NewRGBA(image.Rect(0, 0, 2400, 1200))
	fill := func(r image.Rectangle, c color.Color) {
		draw.Draw(sketch, r, image.NewUniform(c), image.Point{}, draw.Src)
	}
	fill(sketch.Rect, color.White)
	for y := 120; y < 800; y += 180 {
		fill(image.Rect(120, y, 2280-y, y+100), color.Gray{Y: 215})
	}
	fill(image.Rect(120, 880, 2280, 1080), color.RGBA{R: 75, G: 112, B: 232, A: 255})
	file, err := os.Create(path)
	testdesk.Must(t, err)
	testdesk.Must(t, png.Encode(file, sketch))
	testdesk.Must(t, file.Close())
}

func TestPhoneShowsMarkdownAndPicturesAndTakesALongReply(t *testing.T) {
	r := pairPhone(t, testdesk.Headless)
	writeSketch(t, r.Project+"/a-single.png")
	testdesk.Must(t, os.WriteFile(r.Project+"/run.log", []byte("42 passed\n"), 0o600))
	const markup = `<img src=x onerror="document.title='run'">`
	message := "Both pass the tests. " + markup + " [a](javascript:alert(1)) ![b](https://example.invalid/b.png)\n\n" +
		"## Steps\n\n1. Build with `make`\n   - [x] lint\n   - [ ] ship\n2. Done\n\n> Quoted\n\n| layout | ms |\n|---|--:|\n| A | 12 |\n\n```diff\n-one column\n+two column\n```"
	call := r.Client().Ring(testdesk.Args{
		"title": "Checkout: <b>A</b> or B?", "message": message, "attachments": []string{r.Project + "/a-single.png", r.Project + "/run.log"},
		"options": []string{"A", "B", "<i>C</i>"}, "selectionMode": "multiple", "allowText": true, "timeoutMs": 600_000,
	})
	r.followPush(1)
	r.phone.See("Checkout: <b>A</b> or B?", markup, "42 passed", "closes in")
	r.phone.Tap("checkbox", "<i>C</i>")
	r.phone.Tap("checkbox", "A")
	r.phone.Shoot("picture")
	mustContain(t, r.phone.Do("read"), `heading "Steps"`, `cell "12"`, "blockquote:", "listitem:", `img "a-single.png"`)
	const facts = `[[...document.images].map(i => i.naturalWidth), [...document.links].map(a => a.protocol), document.title, document.documentElement.scrollWidth].join()`
	if got, want := r.phone.Do("evaluate", facts), "1600,https:,https:,Ring,390"; got != want {
		t.Errorf("pictures, links, title and width are %s, want %s", got, want)
	}
	reply := strings.Repeat("é\" and so.", ring.MaxReply/10)
	r.phone.Do("write", reply+"!")
	r.phone.Tap("button", "Answer")
	r.phone.See("Not sent: the reply has 100001 characters")
	r.phone.Do("write", reply)
	r.phone.Tap("button", "Answer")
	if got := call.Text(); !strings.HasPrefix(got, "User answered: Selected: A, <i>C</i> | Note: é\"") {
		t.Errorf("the result begins %.100s", got)
	}
	r.expectServerIgnorantOf("Checkout", "42 passed", "IHDR", "and so.")
}

func TestPhoneRacesWithTheWindow(t *testing.T) {
	r := pairPhone(t, testdesk.New)
	testdesk.Must(t, os.WriteFile(filepath.Dir(r.KeyFile())+"/config.toml", []byte(`phone_delay = "1s"`), 0o600))
	client := r.Client()

	// The phone is first, and the window's tab goes.
	call := client.Ring(titled("Which port?"))
	r.AwaitReady(1)
	r.followPush(1)
	r.phone.Do("write", "8080")
	r.phone.Tap("button", "Answer")
	call.Expect("User answered: 8080")
	r.awaitNothingRunning()

	// The window is first, while the phone's answer is on its way.
	call = client.Ring(titled("Which region?"))
	r.AwaitReady(1)
	r.followPush(3)
	r.phone.Do("write", "Frankfurt, near the shops")
	held := r.phone.Do("intercept", "Answer")
	r.phone.See("Sending…")
	r.Answer("Dublin")
	call.Expect("User answered: Dublin")
	r.phone.See("Not sent: Which region?", "it was answered in the window", "Frankfurt, near the shops", "Nothing is waiting")
	r.phone.Shoot("lost-race")
	if withdrawal := r.awaitPushes(4)[3]; withdrawal.Event != "message_delete" {
		t.Errorf("the last event is %+v", withdrawal)
	}
	r.awaitNothingRunning()

	// The late answer reaches the history, and not the next ring.
	r.server.Publish(r.paired.Topic(pairing.ToMachine), held)
	call = client.Ring(titled("Which region?"))
	awaitHistory(r.Desk, "Frankfurt, near the shops")
	if call.IsDone() {
		t.Errorf("the next ring ended: %s", call.Text())
	}
}
