//go:build linux

package desk

import (
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/pairing"
)

var useWebKit = flag.Bool("webkit", false, "run the phone's page in WebKit, and not in Chromium")

// A browser runs a step: open, reload, evaluate, touch, tab, shoot, or in Chromium read.
type browser func(step string, args ...string) (string, error)

// A Phone is a browser 360 pixels wide, and the host of Ring's page. It finds things by the words that they show.
type Phone struct {
	Page string

	desk    *Desk
	browser browser
}

// phoneTool finds a program where scripts/phone-tools.sh leaves it, or else in the system.
func (d *Desk) phoneTool(name string) string {
	d.T.Helper()
	for _, candidate := range []string{Repo(d.T) + "/.tools/" + name + "/bin/" + name, "/usr/bin/" + name, name} {
		if path, err := exec.LookPath(candidate); err == nil {
			return path
		}
	}
	d.T.Fatalf("%s is missing: run `make test`, or on a system without apt put it on the PATH", name)
	return ""
}

// HostPage serves what `ring-mcp phone page` writes, and returns its address.
func (d *Desk) HostPage() string {
	d.T.Helper()
	d.Run("ring-mcp", "phone", "page", d.Root+"/page")
	host := httptest.NewServer(http.FileServer(http.Dir(d.Root + "/page")))
	d.T.Cleanup(host.Close)
	return host.URL + "/"
}

// StartPhone hosts the page, and starts a browser.
func (d *Desk) StartPhone() *Phone {
	d.T.Helper()
	start := d.startChromium
	if *useWebKit {
		start = d.startWebKit
	}
	p := &Phone{Page: d.HostPage(), desk: d, browser: start()}
	d.T.Cleanup(func() {
		if d.T.Failed() {
			shown, _ := p.browser("evaluate", `document.body.innerText.slice(0, 3000) + "\n\n" + JSON.stringify(localStorage).slice(0, 6000)`)
			d.T.Logf("the page and its storage:\n%s", shown)
		}
	})
	return p
}

// Do runs one of the browser's steps, and returns its result.
func (p *Phone) Do(step string, args ...string) string {
	p.desk.T.Helper()
	result, err := p.browser(step, args...)
	if err != nil {
		p.desk.T.Fatalf("%s %.300q: %v", step, args, err)
	}
	return result
}

// Call runs a JavaScript function in the page.
func (p *Phone) Call(function string, args ...any) string {
	p.desk.T.Helper()
	list, err := json.Marshal(append([]any{}, args...))
	Must(p.desk.T, err)
	return p.Do("evaluate", fmt.Sprintf("(%s)(...%s)", function, list))
}

// Until calls a function in the page until it returns something that is not false or empty.
func (p *Phone) Until(what, function string, args ...any) (result string) {
	p.desk.T.Helper()
	p.desk.Await(what, func() bool {
		if result = p.Call(function, args...); result == "" || result == "false" {
			time.Sleep(50 * time.Millisecond) // each look costs the browser a turn
			return false
		}
		return true
	})
	return result
}

const shownText = `() => [document.body.innerText, ...[...document.querySelectorAll("textarea")].map((field) => field.value)].join("\n")`

// Text is all that the screen shows, scrolled out of view or not.
func (p *Phone) Text() string {
	p.desk.T.Helper()
	return p.Call(shownText)
}

// See waits until the page shows all the texts.
func (p *Phone) See(texts ...string) {
	p.desk.T.Helper()
	p.Until(fmt.Sprintf("%q on the page", texts), `(texts) => texts.every((text) => (`+shownText+`)().includes(text))`, texts)
}

// aim brings the control with that line of text into view, and returns its middle. The page's
// guard stops a click that it does not take, so only one that counts gets as far as the listener.
const aim = `(name) => {
	const control = [...document.querySelectorAll("button, label, textarea")].find((each) => each.ariaLabel === name || each.innerText.split("\n").includes(name));
	if (!control) return "";
	const middle = () => (({x, y, width, height}) => [x + width / 2, y + height / 2].map(Math.round))(control.getBoundingClientRect());
	if (!control.contains(document.elementFromPoint(...middle()))) control.scrollIntoView({block: "center"});
	window.wasTaken = false;
	control.addEventListener("click", () => (window.wasTaken = true), {once: true});
	return middle().join(" ");
}`

// Aim waits for a control, scrolls it into view, and returns its place for Touch.
func (p *Phone) Aim(name string) (place []string) {
	p.desk.T.Helper()
	return strings.Fields(p.Until("the control "+name, aim, name))
}

// Touch taps a place once, whatever lies there.
func (p *Phone) Touch(place []string) {
	p.desk.T.Helper()
	p.Do("touch", place...)
}

// TryTap taps a control if it is there, and reports whether it took the tap.
func (p *Phone) TryTap(name string) (place []string, wasTaken bool) {
	p.desk.T.Helper()
	if place = strings.Fields(p.Call(aim, name)); len(place) > 0 {
		p.Touch(place)
		wasTaken = p.Do("evaluate", "window.wasTaken") == "true"
	}
	if !wasTaken {
		time.Sleep(150 * time.Millisecond) // each try costs the browser three turns
	}
	return place, wasTaken
}

// Tap taps a control until it has taken one tap, and returns where.
func (p *Phone) Tap(name string) (place []string) {
	p.desk.T.Helper()
	p.desk.Await(name+" to take a tap", func() (wasTaken bool) {
		place, wasTaken = p.TryTap(name)
		return wasTaken
	})
	return place
}

// Quickly stops the page's clock, so that all which act does comes at once for the page, however busy the machine is.
func (p *Phone) Quickly(act func()) {
	p.desk.T.Helper()
	p.Call(`() => { const stopped = performance.now(); performance.now = () => stopped }`)
	act()
	p.Call(`() => delete performance.now`)
}

// Settle waits until every control that is there takes taps.
func (p *Phone) Settle() {
	p.desk.T.Helper()
	p.Call(`() => new Promise((done) => setTimeout(() => requestAnimationFrame(() => setTimeout(done, 520)), 50))`)
}

// TryDoubleTap is TryTap, followed at once by a tap on whatever has been drawn in that place.
func (p *Phone) TryDoubleTap(name string) (wasTaken bool) {
	p.desk.T.Helper()
	p.Quickly(func() {
		var place []string
		if place, wasTaken = p.TryTap(name); wasTaken {
			p.Call(`() => new Promise((done) => setTimeout(() => requestAnimationFrame(done), 150))`)
			p.Touch(place)
		}
	})
	return wasTaken
}

// DoubleTap tries until the first of the two taps is taken.
func (p *Phone) DoubleTap(name string) {
	p.desk.T.Helper()
	p.desk.Await(name+" to take a double tap", func() bool { return p.TryDoubleTap(name) })
}

// Write replaces the reply, as a keyboard would.
func (p *Phone) Write(text string) {
	p.desk.T.Helper()
	p.Until("the reply's field", `(text) => {
		const field = document.querySelector("textarea:not([hidden])");
		field?.focus();
		field?.select();
		return Boolean(field) && document.execCommand("insertText", false, text);
	}`, text)
}

// Open goes to the screen of the ring with that title, from wherever the page is.
func (p *Phone) Open(title string) {
	p.desk.T.Helper()
	p.desk.Await("the screen of "+title, func() bool {
		heading := p.Call(`() => document.querySelector("article h2")?.firstChild?.data ?? (document.querySelector(".back") ? "?" : "")`)
		if heading == "" {
			p.TryTap(title)
		} else if heading != title {
			p.TryTap("List")
		}
		return heading == title
	})
}

// TurnTo puts a tab in front. The first has the number 0, and the one after the last is a new one with the page.
func (p *Phone) TurnTo(tab int) {
	p.desk.T.Helper()
	// To a driven browser, every tab is in view.
	const setHidden = `(value) => { Object.defineProperty(document, "hidden", {value, configurable: true}); document.dispatchEvent(new Event("visibilitychange")) }`
	p.Call(setHidden, true)
	p.Do("tab", strconv.Itoa(tab))
	if p.Do("evaluate", "location.protocol") == "about:" {
		p.Do("open", p.Page)
	}
	p.Call(setHidden, false)
}

// Shoot saves the screen in both themes, if RING_TEST_SHOTS names a folder.
func (p *Phone) Shoot(name string) {
	p.desk.T.Helper()
	if dir := os.Getenv("RING_TEST_SHOTS"); dir != "" {
		p.Do("shoot", dir+"/"+name)
	}
}

// Pair pairs a machine, which is called laptop unless the flags say otherwise.
func (p *Phone) Pair(machine *Desk, server string, flags ...string) pairing.Pairing {
	p.desk.T.Helper()
	machine.Run("ring-mcp", append([]string{"phone", "pair", "--server", server, "--page", p.Page, "--name", "laptop"}, flags...)...)
	p.Accept(machine.Pairing())
	return machine.Pairing()
}

// Accept opens a pairing's link, and taps Pair.
func (p *Phone) Accept(paired pairing.Pairing) {
	p.desk.T.Helper()
	p.Do("open", paired.Link())
	p.Tap("Pair")
	p.See(paired.Topic(pairing.Push))
}

// PairingLink finds the link in what `ring-mcp phone pair` printed.
func PairingLink(printed string) string { return regexp.MustCompile(`http\S+#\S+`).FindString(printed) }

// KeyFile is where the desk keeps its pairing.
func (d *Desk) KeyFile() string { return d.Home + "/.config/ring-mcp/phone.key" }

// Pairing reads that file.
func (d *Desk) Pairing() (paired pairing.Pairing) {
	d.T.Helper()
	data, err := os.ReadFile(d.KeyFile())
	Must(d.T, err)
	Must(d.T, json.Unmarshal(data, &paired))
	return paired
}

// PhoneProcesses returns the ids of the desk's running ring-mcp-phone processes.
func (d *Desk) PhoneProcesses() []int { return d.Processes("ring-mcp-phone") }
