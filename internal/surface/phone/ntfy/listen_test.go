package ntfy

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
)

// A script stands for the network: it answers with a stream, or for a file with a status.
type script struct {
	stream     []byte
	fileStatus int
	// unstored counts the requests for which the file is not there yet.
	unstored int
	asked    []string
}

func (s *script) RoundTrip(r *http.Request) (*http.Response, error) {
	s.asked = append(s.asked, r.URL.String())
	if strings.HasPrefix(r.URL.Path, "/file/") {
		if s.unstored--; s.unstored >= 0 {
			return &http.Response{StatusCode: http.StatusNotFound, Body: http.NoBody}, nil
		}
		moved := http.Header{"Location": {"http://127.0.0.1/elsewhere"}}
		return &http.Response{StatusCode: s.fileStatus, Header: moved, Body: io.NopCloser(strings.NewReader("file"))}, nil
	}
	return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(s.stream))}, nil
}

func (s *script) listen(t *testing.T) (got []string, err error) {
	c := New("http://127.0.0.1", "", "")
	c.http.Transport = s
	synctest.Test(t, func(t *testing.T) {
		err = c.Listen(t.Context(), "topic", "", func() {}, func(m Message) { got = append(got, fmt.Sprintf("%s %v", m.Data, m.Age)) })
	})
	return got, err
}

const (
	openLine = `{"event":"open","time":100}` + "\n"
	textLine = `{"event":"message","id":"abcdefghijk1","time":40,"message":"dGV4dA=="}` + "\n"
	fileLine = `{"event":"message","id":"abcdefghijk2","time":100,"attachment":{"size":4,"url":"http://127.0.0.1/elsewhere"}}` + "\n"
)

func TestNoMessageKeepsLaterOnesFromBeingRead(t *testing.T) {
	long := `{"event":"message","title":"` + strings.Repeat("x", 3*maxLine) + "\"}\n"
	s := &script{stream: []byte(openLine + long + "junk\n" + fileLine + textLine), fileStatus: http.StatusOK}
	if got, _ := s.listen(t); fmt.Sprint(got) != "[file 0s text 1m0s]" {
		t.Errorf("got %q", got)
	}
	s.fileStatus = http.StatusNotFound
	if got, _ := s.listen(t); fmt.Sprint(got) != "[ 0s text 1m0s]" {
		t.Errorf("with the file expired, got %q", got)
	}
}

func TestAFileThatMayStillComeIsNotPassedOver(t *testing.T) {
	s := &script{stream: []byte(openLine + fileLine + textLine), fileStatus: http.StatusTooManyRequests}
	if got, err := s.listen(t); len(got) > 0 || !strings.Contains(err.Error(), "limiting") {
		t.Errorf("got %q, %v", got, err)
	}
	s = &script{stream: []byte(openLine + fileLine), fileStatus: http.StatusOK, unstored: 3}
	if got, _ := s.listen(t); fmt.Sprint(got) != "[file 0s]" {
		t.Errorf("with the file announced before it was stored, got %q", got)
	}
}

// FuzzListen checks that nothing the server says makes the client ask for any but its own addresses.
func FuzzListen(f *testing.F) {
	f.Add([]byte(openLine + textLine + fileLine))
	f.Add([]byte(`{"event":"message","id":"../../v1/abc","attachment":{"size":1}}`))
	own := regexp.MustCompile(`^http://127\.0\.0\.1/(topic/json\?since=all|file/[[:alnum:]]{12})$`)
	f.Fuzz(func(t *testing.T, stream []byte) {
		s := &script{stream: stream, fileStatus: http.StatusFound}
		if _, err := s.listen(t); err == nil {
			t.Error("the end of the stream is no error")
		}
		for _, address := range s.asked {
			if !own.MatchString(address) {
				t.Errorf("it asked for %s", address)
			}
		}
	})
}
