//go:build linux

package desk

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
)

// A webKit is WebKitGTK's own browser, driven through WebDriver.
type webKit struct {
	home *Desk
	// session is the address that each command starts with.
	session string
	tabs    []string
}

// startWebKit gives the browser a display of its own, so that the machine stays without one.
func (d *Desk) startWebKit() browser {
	d.T.Helper()
	home := New(d.T)
	home.Setenv("XDG_CACHE_HOME="+home.Root+"/cache", "XDG_CONFIG_HOME="+home.Root+"/config", "WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1")
	address := freeAddress(d.T)
	_, port, _ := strings.Cut(address, ":")
	home.Start(home.Command("WebKitWebDriver", "--host=127.0.0.1", "--port="+port))
	w := &webKit{home: home, session: "http://" + address}
	d.Await("WebKitWebDriver, which `make test-webkit` gets", func() bool { return w.call(http.MethodGet, "/status", nil, nil) == nil })
	var started struct{ SessionID string }
	Must(d.T, w.call(http.MethodPost, "/session", Args{"capabilities": Args{}}, &started))
	w.session += "/session/" + started.SessionID
	d.T.Cleanup(func() { _ = w.call(http.MethodDelete, "", nil, nil) })
	w.tabs = make([]string, 1)
	Must(d.T, w.call(http.MethodGet, "/window", nil, &w.tabs[0]))
	Must(d.T, w.turnTo(0))
	return w.do
}

func (w *webKit) do(step string, args ...string) (result string, err error) {
	switch step {
	case "open":
		err = w.post("/url", Args{"url": args[0]})
	case "reload":
		err = w.post("/refresh", Args{})
	case "evaluate":
		err = w.call(http.MethodPost, "/execute/sync", Args{"script": "return Promise.resolve(" + args[0] + ").then(String)", "args": []any{}}, &result)
	case "touch":
		moves := []Args{{"type": "pointerMove", "x": json.Number(args[0]), "y": json.Number(args[1])}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}}
		err = w.post("/actions", Args{"actions": []Args{{"type": "pointer", "id": "finger", "actions": moves}}})
	case "tab":
		number, _ := strconv.Atoi(args[0])
		err = w.turnTo(number)
	case "shoot":
		w.home.Run("import", "-window", "root", args[0]+"-webkit.png")
	default:
		err = fmt.Errorf("WebKit has no step %s", step)
	}
	return result, err
}

func (w *webKit) turnTo(number int) error {
	if number == len(w.tabs) {
		var opened struct{ Handle string }
		if err := w.call(http.MethodPost, "/window/new", Args{"type": "window"}, &opened); err != nil { // it would leave a tab hidden
			return err
		}
		w.tabs = append(w.tabs, opened.Handle)
	}
	return errors.Join(w.post("/window", Args{"handle": w.tabs[number]}), w.post("/window/rect", Args{"width": 360, "height": 740}))
}

func (w *webKit) post(path string, body Args) error { return w.call(http.MethodPost, path, body, nil) }

func (w *webKit) call(method, path string, body Args, value any) error {
	var data []byte
	if body != nil {
		data, _ = json.Marshal(body)
	}
	request, err := http.NewRequest(method, w.session+path, bytes.NewReader(data))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: Patience}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil || response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answers %s: %s", path, response.Status, reply.Value)
	}
	if value == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, value)
}
