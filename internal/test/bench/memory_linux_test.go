package bench

import (
	"fmt"
	"os"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/test/desk"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset/sysfont/fonttest"
)

// BenchmarkMemory adds up all of Ring's processes while one ring waits, in each place where it can.
func BenchmarkMemory(b *testing.B) {
	r := newRig(b)
	phoneConfig := "XDG_CONFIG_HOME=" + r.Root + "/paired"
	server := r.StartNtfy()
	r.fixtures = append(r.fixtures, r.started()...)
	r.timer(withEnv(phoneConfig), "ring-mcp", "phone", "pair", "--server", server.URL, "--page", "http://127.0.0.1:1/")()
	desk.Must(b, os.Mkdir(r.Home+"/.fonts", 0o700))
	r.write(r.Home+"/.fonts/emoji.ttc", string(fonttest.LikeApples(190<<20)))

	desk.Must(b, os.MkdirAll(r.Root+"/software/ring-mcp", 0o700))
	r.write(r.Root+"/software/ring-mcp/config.toml", `renderer = "software"`)
	awaitRenderer := func() { r.Renderer() }

	var chromium contender
	sampleChromium := r.windowSampler(&chromium, r.chromium)
	var window, painted, emoji, snoozed, terminal, phone, phoneOwn series
	measure := func(figure *series, client *desk.Client, message string, then func()) {
		defer r.remover(client.Process)()
		client.Ring(ringArgs(title, message))
		r.AwaitTabs(1)
		then()
		time.Sleep(restTime)
		figure.add(r.memory())
	}
	for range *rounds {
		sampleChromium()
		measure(&window, r.idleServer(), question, awaitRenderer)
		measure(&painted, r.idleServer("XDG_CONFIG_HOME="+r.Root+"/software"), question, awaitRenderer)
		r.forgetFontChoices() // so that the fonts' index counts too
		measure(&emoji, r.idleServer(), question+string(fonttest.Emoji), awaitRenderer)
		measure(&snoozed, r.idleServer(), question, func() {
			r.Run("ring-mcp", "snooze")
			r.Await("the window to go", func() bool { return len(r.WindowProcesses()) == 0 })
		})
		r.Run("ring-mcp", "snooze", "off")
		measure(&phone, r.idleServer("DISPLAY=", phoneConfig), question, func() {
			r.Await("the phone's program", func() bool { return len(r.PhoneProcesses()) == 1 })
			time.Sleep(restTime)
			phoneOwn.add(r.ownMemory())
		})
		terminal.add(r.memoryWithTerminal())
	}

	var t table
	t.compare("with a window", "MB", window, "Chromium", chromium.memory, 0.31)
	t.compare("with a window painted in software", "MB", painted, "Chromium", chromium.memory, 0.13)
	t.compare("snoozed", "MB", snoozed, "Chromium", chromium.memory, 0.06)
	t.compare("with only a terminal", "MB", terminal, "Chromium", chromium.memory, 0.06)
	t.compare("with only a phone", "MB", phone, "Chromium", chromium.memory, 0.06)
	t.add("the same, without pages of files", phoneOwn.show("MB"), "", "", "", "")
	more := emoji.median() - window.median()
	t.add("one emoji from a font of 190 MB", emoji.show("MB"), "none: "+window.show("MB"), fmt.Sprintf("%+.1f MB", more), "≤ 10 MB more", verdict(more <= 10))
	t.printGoals()
}

func (r *rig) memoryWithTerminal() float64 {
	cmd := r.Command("ring-mcp", "answer", "--watch")
	withEnv("DISPLAY=")(cmd)
	terminal := r.StartInTerminal(cmd, "")
	defer r.remover(terminal.Process)()
	terminal.Expect("Watching")
	client := r.idleServer("DISPLAY=")
	defer client.Stop()
	client.Ring(ringArgs(title, question))
	terminal.Expect(question)
	time.Sleep(restTime)
	return r.memory()
}
