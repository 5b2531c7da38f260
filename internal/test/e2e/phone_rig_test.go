//go:build linux && desktop

package e2e

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/diff"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// A phoneRig is a machine that is paired with a phone, through a server of its own.
type phoneRig struct {
	*desk.Desk
	server *desk.Ntfy
	// Each end has its own way to the server.
	machineNet, phoneNet *desk.Path
	phone                *desk.Phone
	paired               pairing.Pairing
}

// browsers keeps a small machine from running too many at once.
var browsers = make(chan struct{}, 2)

func pairPhone(t *testing.T, newDesk func(testing.TB) *desk.Desk, flags ...string) *phoneRig {
	t.Helper()
	r := unpairedRig(t, newDesk)
	r.pair(flags...)
	return r
}

func unpairedRig(t *testing.T, newDesk func(testing.TB) *desk.Desk, serverFlags ...string) *phoneRig {
	t.Helper()
	t.Parallel()
	browsers <- struct{}{}
	t.Cleanup(func() { <-browsers })
	return newPhoneRig(newDesk(t), serverFlags...).withBrowser()
}

func newPhoneRig(d *desk.Desk, serverFlags ...string) *phoneRig {
	server := d.StartNtfy(serverFlags...)
	return &phoneRig{Desk: d, server: server, machineNet: server.NewPath(), phoneNet: server.NewPath()}
}

func (r *phoneRig) withBrowser() *phoneRig {
	r.phone = r.StartPhone()
	return r
}

// makeKey runs `phone pair`, and returns the link as the phone is to get it.
func (r *phoneRig) makeKey(flags ...string) pairing.Pairing {
	r.T.Helper()
	r.Run("ring-mcp", append([]string{"phone", "pair", "--server", r.machineNet.URL, "--page", r.phone.Page, "--name", "laptop"}, flags...)...)
	r.paired = r.Pairing()
	forPhone := r.paired
	forPhone.Server = r.phoneNet.URL
	return forPhone
}

func (r *phoneRig) pair(flags ...string) {
	r.T.Helper()
	r.phone.Accept(r.makeKey(flags...))
}

// say sends a note as the page would.
func (r *phoneRig) say(note string) {
	r.T.Helper()
	r.server.Publish(r.paired.Topic(pairing.ToMachine), base64.StdEncoding.EncodeToString(r.paired.Seal(pairing.ToMachine, []byte(note))))
}

// askForList returns the machine's reply to an ask, which comes only after it has read all earlier messages.
func (r *phoneRig) askForList(id string) (list []byte) {
	r.T.Helper()
	r.say(`{"id":"` + id + `"}`)
	r.Await("the reply", func() bool {
		return slices.ContainsFunc(r.messages(pairing.ToPhone), func(m desk.NtfyMessage) bool {
			sealed, _ := base64.StdEncoding.DecodeString(m.Message)
			list, _ = r.paired.Open(pairing.ToPhone, sealed)
			return bytes.Contains(list, []byte(id))
		})
	})
	return list
}

// visit waits until so many rings are open, loads the page, and goes to one of them.
func (r *phoneRig) visit(open int, title string) {
	r.T.Helper()
	listed(r.Desk, open)
	r.phone.Do("open", r.phone.Page)
	r.phone.Open(title)
}

// stored is all that the browser keeps.
func (r *phoneRig) stored() string { return r.phone.Do("evaluate", "JSON.stringify(localStorage)") }

func (r *phoneRig) mustNotShow(texts ...string) {
	r.T.Helper()
	shown := r.phone.Text()
	for _, text := range texts {
		if strings.Contains(shown, text) {
			r.T.Errorf("the page shows %q:\n%s", text, shown)
		}
	}
}

func (r *phoneRig) messages(c pairing.Channel) []desk.NtfyMessage {
	return r.server.Messages(r.paired.Topic(c))
}

// awaitPushes waits for so many pushes and withdrawals together.
func (r *phoneRig) awaitPushes(n int) []desk.NtfyMessage {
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
	desk.Must(r.T, filepath.WalkDir(r.server.Dir, func(path string, _ fs.DirEntry, err error) error {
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
	desk.Must(r.T, err)
	desk.Must(r.T, os.WriteFile(r.Root+"/request", data, 0o600))
	desk.Must(r.T, os.Rename(r.Root+"/request", r.Spool+"/requests/"+id+".json"))
	r.Start(r.Command("ring-mcp", "daemon"))
	return func() ring.Outcome { return r.awaitResponse(id) }
}

func (r *phoneRig) awaitResponse(id string) (outcome ring.Outcome) {
	r.T.Helper()
	path := r.Spool + "/responses/" + id + ".json"
	r.Await("the response to "+id, func() bool {
		data, _ := os.ReadFile(path)
		return json.Unmarshal(data, &outcome) == nil
	})
	desk.Must(r.T, os.Remove(path))
	return outcome
}

func pickADatabase() desk.Args {
	return desk.Args{
		"title": "Pick a database", "message": "The order service needs a store. **Postgres** matches what billing already uses.",
		"options": []string{"Postgres", "SQLite, one file per shop", "In memory for now"}, "selectionMode": "single", "allowText": true,
	}
}

func editPrompt() ring.Request {
	before := strings.Repeat("// …\n", 40) + "export async function orders(req) {\n  const user = await loadUser(req.id);\n  return page(user, { limit: 20 });\n}\n"
	return ring.Request{
		Question: ring.Question{Title: "Allow Edit?", Message: "/work/shop-api/src/api.ts", Options: []string{"Allow", "Deny"}, SelectionMode: ring.Single, AllowText: true},
		Subject:  "Edit src/api.ts", Diff: diff.Files(before, strings.Replace(before, "20 });", "25 });\u202e", 1)),
		Permission: true, Origin: ring.Origin{Project: "shop-api", Branch: "fix/limits", Client: "Claude Code", Prompt: "raise the page size"},
	}
}

// commandPrompt has a choice of every effect.
func commandPrompt(title string) ring.Request {
	return ring.Request{
		Question: ring.Question{
			Title: title, Message: "make test && git push --force-with-lease origin fix/limits", SelectionMode: ring.Single, AllowText: true,
			Options: []string{ring.Allow, alwaysAllow, ring.Deny, ring.ToTerminal},
		},
		Lasts: []string{"", "Saved in this project's .claude/settings.local.json"}, Context: "Push the rebased branch · in ~/code/shop-api",
		Permission: true, Origin: ring.Origin{Project: "shop-api", Branch: "fix/limits", Client: "Claude Code"},
	}
}

const alwaysAllow = "Always allow make test and git push *"

func expectOutcome(t *testing.T, got ring.Outcome, want string) {
	t.Helper()
	if got.String() != want {
		t.Errorf("the outcome is %q, want %q", got, want)
	}
}
