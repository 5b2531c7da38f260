//go:build linux && desktop

package e2e

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// writeBars draws a bar chart, and returns its path.
func (r *phoneRig) writeBars(name string, size image.Point, ground, ink color.Color) string {
	r.T.Helper()
	chart := image.NewNRGBA(image.Rectangle{Max: size})
	draw.Draw(chart, chart.Rect, image.NewUniform(ground), image.Point{}, draw.Src)
	lengths := rand.New(rand.NewPCG(1, 1))
	for y := 40; y < size.Y-60; y += 80 {
		draw.Draw(chart, image.Rect(40, y, 80+lengths.IntN(size.X-120), y+40), image.NewUniform(ink), image.Point{}, draw.Src)
	}
	file, err := os.Create(r.Project + "/" + name)
	desk.Must(r.T, err)
	desk.Must(r.T, png.Encode(file, chart))
	desk.Must(r.T, file.Close())
	return file.Name()
}

func (r *phoneRig) expectOfPage(what, function, want string) {
	r.T.Helper()
	if got := r.phone.Call(function); got != want {
		r.T.Errorf("%s: got %s, want %s", what, got, want)
	}
}

func TestPhoneShowsMarkdownAndTakesALongReplyOrNone(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	desk.Must(t, os.WriteFile(r.Project+"/run.log", []byte("42 passed\n"), 0o600))
	const markup = `<img src=x onerror="document.title='run'">`
	message := "# Result\n\nBoth pass. " + markup + " [a](javascript:alert(1)) ![b](https://example.invalid/b.png)\n\n" +
		"## Steps\n\n1. Build with `make`\n   - [x] lint\n   - [ ] ship\n\n### Hebrew\n\n- שלום עולם\n\n> Quoted\n\n| layout | ms |\n|---|--:|\n| A | 12 |\n\n" +
		"```sh\n  docker run --rm --volume ./data:/data --env MODE=test shop-api\nls\n```\n\n```diff\n-one column\n+two column\n```"
	client := r.Client()
	call := client.Ring(desk.Args{
		"title": "Checkout: <b>A</b> or B?", "message": message, "attachments": []string{r.Project + "/run.log"},
		"options": []string{"A", "B", "<i>C</i>"}, "selectionMode": "multiple", "allowText": true, "timeoutMs": 600_000,
	})
	r.followPush(1)
	r.phone.See("Checkout: <b>A</b> or B?", markup, "42 passed", "closes in")
	r.phone.Shoot("markdown")
	r.expectOfPage("links, title and width", `() => [[...document.links].map((a) => a.protocol), document.title, document.documentElement.scrollWidth <= innerWidth]`, "https:,https:,Ring,true")
	r.expectOfPage("sizes of heading", `() => new Set([...document.querySelectorAll("h3, h4, h5")].map((h) => getComputedStyle(h).fontSize)).size`, "3")
	r.expectOfPage("a Hebrew item's bullet and text are on the right", `() => [...document.querySelectorAll("li:last-child :is(span, p)")].slice(-2).map((part) => {
		const words = new Range();
		words.selectNodeContents(part);
		return words.getBoundingClientRect().x > innerWidth / 2;
	})`, "true,true")
	r.expectOfPage("a wrapped command keeps its margin", `() => {
		const line = document.querySelector("pre .code").firstChild;
		const from = (offset) => { const rest = new Range(); rest.setStart(line, offset); rest.setEnd(line, line.length - 1); return [...rest.getClientRects()] };
		return from(2).at(-1).x > from(2)[0].x;
	}`, "true")
	r.phone.Tap("<i>C</i>")
	r.phone.Tap("A")
	r.phone.Shoot("markdown-end")
	reply := strings.Repeat("é\" and so.", ring.MaxReply/10)
	r.phone.Write(reply + "!")
	r.phone.Tap("Answer")
	r.phone.See("The reply has 100001 characters")
	r.phone.Shoot("refused")
	r.phone.Write(reply)
	r.phone.Tap("Answer")
	if got := call.Text(); !strings.HasPrefix(got, "User answered: Selected: A, <i>C</i> | Note: é\"") {
		t.Errorf("the result begins %.100s", got)
	}
	r.expectServerIgnorantOf("Checkout", "42 passed", "and so.")

	call = client.Ring(titled("Which failed?", "options", []string{"lint", "test"}, "selectionMode", "multiple"))
	r.visit(1, "Which failed?")
	r.phone.See("None of these")
	r.phone.Shoot("none")
	r.phone.Tap("None of these")
	call.Expect("User answered: (empty response)")
}

func TestPhoneGivesAScreenReaderRolesAndNames(t *testing.T) {
	r := pairPhone(t, desk.Headless, "--allow-prompts")
	r.Client().Ring(pickADatabase())
	r.post("edit", editPrompt())
	r.visit(2, "Pick a database")
	r.phone.Tap("Postgres")
	mustContain(t, r.phone.Do("read"), `heading "Pick a database"`, `radiogroup "Pick one"`, `radio "Postgres" [checked]`, "strong: Postgres", `textbox "Add a note`)
	r.phone.Tap("Postgres")
	r.Await("a second tap to clear it", func() bool { return strings.Contains(r.phone.Do("read"), `button "Answer" [disabled]`) })
	r.phone.Open("Edit src/api.ts")
	r.phone.See("loadUser")
	mustContain(t, r.phone.Do("read"), "deletion:", "insertion:", `mark: "20"`, `button "Allow"`)
}

func TestPhoneShowsPicturesReadablyAndUploadsThemOnce(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	r.Client().Ring(titled("Charts", "attachments", []string{
		r.writeBars("black.png", image.Pt(600, 260), color.Transparent, color.Black),
		r.writeBars("white.png", image.Pt(600, 260), color.Transparent, color.White),
		r.writeBars("tall.png", image.Pt(1280, 7000), color.White, color.RGBA{R: 75, G: 112, B: 232, A: 255}),
	}))
	expectPictures := func(uploads int) {
		t.Helper()
		r.phone.Until("the pictures", `() => document.images.length === 3 && document.querySelector(".pale") !== null && document.images[2].complete`)
		r.expectOfPage("their widths and grounds", `() => [...document.images].map((i) => [i.naturalWidth, i.width > innerWidth * 0.8, getComputedStyle(i).backgroundColor]).join(" ")`,
			"600,true,rgb(255, 255, 255) 600,true,rgb(25, 26, 31) 800,true,rgb(255, 255, 255)")
		files := 0
		for _, m := range r.messages(pairing.ToPhone) {
			files += min(1, m.Attachment.Size)
		}
		if files != uploads {
			t.Errorf("there were %d uploads, want %d", files, uploads)
		}
	}
	r.followPush(1)
	expectPictures(1)
	r.phone.Shoot("pictures")
	r.phone.Do("reload")
	expectPictures(1)
	r.phone.TurnTo(1)
	expectPictures(1)
	r.expectServerIgnorantOf("Charts", "IHDR")

	// The server keeps a file for only three hours.
	files, _ := filepath.Glob(r.server.Dir + "/files/*")
	for _, file := range files {
		desk.Must(t, os.Remove(file))
	}
	r.phone.Do("reload")
	expectPictures(2)
}

func TestPhoneShowsTheTextWithoutPicturesAndAnswersNothingUnread(t *testing.T) {
	r := unpairedRig(t, desk.Headless, "--visitor-attachment-total-size-limit", "12K")
	r.pair()
	client := r.Client()
	tall := r.writeBars("tall.png", image.Pt(1280, 7000), color.White, color.Black)
	call := client.Ring(titled("Which layout?", "message", strings.Repeat("Both pass the tests. ", 200), "options", []string{"A", "B"}, "attachments", []string{tall}))
	r.visit(1, "Which layout?")
	r.phone.See("Both pass the tests", "is not shown: the ntfy server does not take it")
	r.phone.Tap("A")
	r.phone.Tap("Answer")
	call.Expect("User answered: Selected: A")

	var long strings.Builder
	for i := range 300 {
		fmt.Fprintf(&long, "- table %d\n", i)
	}
	call = client.Ring(titled("Drop these?", "message", long.String(), "options", []string{"Drop them"}, "allowText", true))
	r.visit(1, "Drop these?")
	r.phone.See("does not take a ring of this size")
	r.phone.Shoot("too-large")
	r.expectOfPage("the controls", `() => [...document.querySelectorAll("article :is(button, label, textarea:not([hidden]))")].map((each) => each.innerText)`, "Dismiss")
	r.phone.Tap("Dismiss")
	call.Expect(ring.Outcome{Status: ring.Dismissed}.String())
}

func TestPhoneShowsADraftWhoseRingCanNoLongerBeRead(t *testing.T) {
	r := pairPhone(t, desk.Headless)
	r.Client().Ring(titled("Long", "message", strings.Repeat("Both pass the tests. ", 200), "allowText", true))
	r.visit(1, "Long")
	r.phone.Write("a careful reply")
	r.phone.Do("open", "about:blank")
	r.server.Kill()
	r.server.StartAfresh("--attachment-file-size-limit", "1K")
	r.visit(1, "Long")
	r.phone.See("does not take a ring of this size")
	r.expectOfPage("the text is in view", `() => document.querySelector("article").innerText.includes("a careful reply")`, "true")
	r.phone.Shoot("too-large-draft")
}
