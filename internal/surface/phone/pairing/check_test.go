package pairing

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestAPageMayNotRedirectAwayFromHTTPS(t *testing.T) {
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			// This is the same server, under a name that the rule does not take for loopback.
			http.Redirect(w, r, "http://"+strings.Replace(r.Host, "127.0.0.1", "[::ffff:127.0.0.1]", 1)+"/moved", http.StatusFound)
		}
	}))
	defer host.Close()
	err := Pairing{Page: host.URL}.CheckPage(t.Context())
	if err == nil || !strings.Contains(err.Error(), "must start with https://") {
		t.Errorf("got %v", err)
	}
}
