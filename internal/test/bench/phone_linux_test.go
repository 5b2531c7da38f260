package bench

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/surface/phone/ntfy"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

// BenchmarkPhone times a tap on Answer up to the agent's result, beside a bare
// message that the same browser publishes up to its arrival at a subscriber.
func BenchmarkPhone(b *testing.B) {
	d := desk.Headless(b)
	server, phone, client := d.StartNtfy(), d.StartPhone(), d.Client()
	phone.Pair(d, server.URL)

	listening, arrived := make(chan struct{}), make(chan struct{}, 1)
	go func() {
		_ = ntfy.New(server.URL, "", "").Listen(b.Context(), "bare", "", func() { close(listening) }, func(ntfy.Message) { arrived <- struct{}{} })
	}()
	<-listening

	// The page reads the clock, so that the time to reach the browser is left out.
	fromPage := func(script string, done <-chan struct{}) float64 {
		ended := make(chan time.Time, 1)
		go func() {
			<-done
			ended <- time.Now()
		}()
		start, err := strconv.ParseFloat(phone.Do("evaluate", "new Promise(done => setTimeout(() => { const start = performance.timeOrigin + performance.now(); "+
			script+"; setTimeout(done, 200, start) }, 100))"), 64)
		desk.Must(b, err)
		return float64((<-ended).UnixMicro())/1000 - start
	}
	var answer, bare series
	for i := range *rounds {
		title := fmt.Sprint("Question ", i)
		call := client.Ring(desk.Args{"title": title, "message": "Which?", "options": []string{"This", "That"}})
		d.AwaitTabs(1)
		phone.Do("open", phone.Page)
		phone.Open(title)
		phone.Tap("This")
		phone.Settle()
		bare.add(fromPage(`fetch("`+server.URL+`/bare", {method: "POST", body: "A".repeat(720)})`, arrived))
		answer.add(fromPage(`document.querySelector(".primary").click()`, call.Done()))
		call.Expect("User answered: Selected: This")
		phone.See("The machine has taken your answer")
	}
	var t table
	t.compare("tap on the phone's page to result", "ms", answer, "bare ntfy", bare, 3)
	t.printGoals()
}
