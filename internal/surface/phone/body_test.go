package phone

import (
	"bytes"
	"image"
	"image/png"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

func bodyWith(r ring.Request, file []byte) *body {
	return bodyOf(r, &attachments{all: r.Attachments, open: func(int) ([]byte, error) { return file, nil }, room: picturesRoom}, true)
}

func TestAPictureStandsWhereTheMessageNamesIt(t *testing.T) {
	var dot bytes.Buffer
	if err := png.Encode(&dot, image.NewGray(image.Rect(0, 0, 1, 1))); err != nil {
		t.Fatal(err)
	}
	request := ring.Request{
		Question: ring.Question{Message: "- before ![x](a.png) after\n\nlast"},
		Attachments: []ring.Attachment{
			{Name: "b.png", Copied: 1, Width: 1, Height: 1},
			{Name: "a.png", Address: "a.png", Copied: 1, Width: 1, Height: 1},
		},
	}
	var got []string
	for _, b := range bodyWith(request, dot.Bytes()).Blocks {
		words := b.Label
		if len(b.Text) > 0 {
			words = b.Text[0].Text
		}
		if len(b.Within) > 0 && b.Within[0].First {
			words = b.Within[0].Marker + words
		}
		got = append(got, words)
	}
	if want := []string{"•before", "x", "after", "last", "b.png"}; !slices.Equal(got, want) {
		t.Errorf("the blocks are %q, want %q", got, want)
	}
}

func TestAPromptIsShownLiterally(t *testing.T) {
	request := ring.Request{Question: ring.Question{Message: "rm **a**\u00a0b\x1b[0m\r"}, Permission: true}
	if got, want := bodyWith(request, nil).Blocks[0].Text[0].Text, "rm **a**<U+00A0>b<U+001B>[0m<U+000D>"; got != want {
		t.Errorf("the prompt reads %q, want %q", got, want)
	}
}

func TestANoticeOfAPromptCanOnlyBeDismissed(t *testing.T) {
	notice := ring.Request{Question: ring.Question{Message: "ls", Options: []string{ring.OK}, AllowText: true}, Permission: true}
	if b := bodyWith(notice, nil); b.Limit != inTerminal || b.IsNotice || b.TakesText || b.Options != nil {
		t.Errorf("the body is %+v", b)
	}
}

func TestAPhoneThatOnlyDeniesCanStillLeaveItToTheTerminal(t *testing.T) {
	prompt := ring.Request{Question: ring.Question{Options: []string{ring.Allow, "Allow always", ring.Deny, ring.ToTerminal}}, Permission: true}
	want := []option{{ring.Deny, ring.Deny, "", ring.Denies}, {ring.ToTerminal, ring.ToTerminal, "", ring.Defers}}
	if got := bodyOf(prompt, &attachments{}, false).Options; !slices.Equal(got, want) {
		t.Errorf("the options are %+v", got)
	}
}

func TestAShortListNeedsNoAttachment(t *testing.T) {
	sealed := pairing.Pairing{Secret: strings.Repeat("A", 43)}.Seal(pairing.ToPhone, make([]byte, maxShortList))
	if len(sealed) > ntfy.MaxInline {
		t.Errorf("it has %d bytes", len(sealed))
	}
}

func TestAPlanIsFormattedAsInTheWindow(t *testing.T) {
	plan := ring.Request{Question: ring.Question{Message: "# Plan"}, Permission: true, Markdown: true}
	if got := bodyWith(plan, nil).Blocks[0]; got.Kind != "heading" {
		t.Errorf("the plan starts with %+v", got)
	}
}

func TestAPromptWithAnAttachmentThatIsNotAllThereCanOnlyBeDenied(t *testing.T) {
	for why, a := range map[string]ring.Attachment{
		"a damaged picture": {Name: "a.png", Size: 1, Copied: 1, Width: 1, Height: 1},
		"a long text":       {Name: "a.log", Size: ring.MaxExcerpt + 1, Copied: 1},
		"no text":           {Name: "a.pdf", Size: 1},
	} {
		prompt := ring.Request{Question: ring.Question{Options: []string{ring.Allow, ring.Deny}}, Permission: true, Attachments: []ring.Attachment{a}}
		b := bodyWith(prompt, []byte("x"))
		if b.offers(ring.Allow) || !b.offers(ring.Deny) {
			t.Errorf("with %s, the options are %+v", why, b.Options)
		}
	}
}
