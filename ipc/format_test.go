package ipc

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

func TestRequestsAsPeopleSaveThem(t *testing.T) {
	want := ring.Question{Title: "Hi", Message: "Thére", Options: []string{"a"}}
	for _, saved := range []string{
		`{"title":"Hi","message":"Thére","options":["a"],"somethingNew":1}`,
		"\ufeff{\r\n// why\r\n\"title\":\"Hi\",\r\n\"message\":\"Thére\",\r\n\"options\":[\"a\",],\r\n}\r\n",
	} {
		if got, err := parseRequest([]byte(saved)); err != nil || !reflect.DeepEqual(got.Question, want) {
			t.Errorf("%q: got %+v, %v", saved, got.Question, err)
		}
	}
}

func TestLargestRingFitsAFile(t *testing.T) {
	// A character outside the basic plane is four bytes, and a control character six.
	text := func(n int) string { return strings.Repeat("\x01", n) }
	options := slices.Repeat([]string{text(ring.MaxOption)}, ring.MaxOptions)
	draft := ring.Draft{Selected: options, Text: text(ring.MaxReply)}
	request := ring.Request{
		Question:     ring.Question{Title: text(ring.MaxTitle), Message: text(ring.MaxMessage), Options: options},
		Descriptions: slices.Repeat([]string{text(ring.MaxDescription)}, ring.MaxOptions),
	}
	spool, id := newSpool(t), NewID()
	must(t, serve(t, spool).respond(id, ring.Outcome{Status: ring.Answered, Draft: draft}))
	must(t, spool.write(spool.file(tabs, id), ring.Saved{Request: request, Draft: draft}))
	if !reflect.DeepEqual(spool.Draft(id), draft) {
		t.Error("the draft did not come back whole")
	}
	if got := spool.Look(id).Outcome; !reflect.DeepEqual(got.Draft, draft) {
		t.Errorf("the answer did not come back whole: %s", got.Reason)
	}
}

func FuzzRequest(f *testing.F) {
	f.Add([]byte(`{"title":"Hi","message":"There","options":["a"],"timeoutMs":1000,"origin":{"project":"p"},"created":"2027-01-02T03:04:05Z"}`))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Add([]byte(`/**/{"version":2,"title":[],"owner":"../x",}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		request, err := parseRequest(data)
		if err != nil {
			return
		}
		// Whatever opens a tab must come back after a crash.
		tabFile, err := json.Marshal(ring.Saved{Request: request})
		must(t, err)
		tab, err := parseTab(tabFile)
		must(t, err)
		if tab.Request.Title != request.Title || tab.Request.Message != request.Message || strings.ContainsAny(request.Owner, `/\.`) {
			t.Errorf("%+v came back as %+v", request, tab.Request)
		}
	})
}

func FuzzResponse(f *testing.F) {
	f.Add([]byte(`{"version":1,"status":"answered","selected":["a"],"text":"b"}`))
	f.Add([]byte(`{"status":"dismissed","text":"unsent"}`))
	f.Add([]byte(`null`))
	f.Fuzz(func(t *testing.T, data []byte) {
		outcome, err := parseResponse(data)
		if err == nil && strings.HasPrefix(outcome.String(), "User answered") != (outcome.Status == ring.Answered) {
			t.Errorf("%q reads as %q", data, outcome)
		}
	})
}
