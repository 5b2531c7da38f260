package bench

import (
	"encoding/json"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/test/desk"
)

var (
	chinese  = fill("测试 全部通过 🎉 现在要 部署到 预发布环境 吗 🚀\n")
	markdown = fill("## Changes in the parser\n- Fixed **nested** lists and `Vec<T>` in [the docs](https://example.com)\n\n" +
		"```go\nif err != nil { return err }\n```\n")
)

// fill repeats text up to the longest message.
func fill(text string) string { return strings.Repeat(text, ring.MaxMessage/len([]rune(text))) }

// longest repeats text up to the longest details.
func longest(text string) string { return strings.Repeat(text, ring.MaxDetails/len([]rune(text))) }

// An input is a ring's text, and perhaps a file to attach.
type input struct {
	name, text, file string
	// prepare, if set, runs before each sample.
	prepare func()
}

// BenchmarkInputs times the way to a readable window for a short ring and for
// the largest, through the tool and through ask, with nothing else running.
func BenchmarkInputs(b *testing.B) {
	r := newRig(b)
	const tableHead, tableRow = "| Store | Rate | Notes |\n|-|-:|-|\n", "| Postgres | 12,400 | Matches what billing already uses |\n"
	const logLine = "ok  \tshop/internal/orders  0.412s  coverage: 81.0% of statements "
	inputs := []input{
		{name: "one line", text: question},
		{name: "one line with an emoji", text: question + " 🎉"},
		{name: "one line of Chinese and emoji", text: strings.SplitAfter(chinese, "\n")[0]},
		{name: "the same, after a long break", text: strings.SplitAfter(chinese, "\n")[0], prepare: r.ageFontChoices},
		{name: "the same, for the first time", text: strings.SplitAfter(chinese, "\n")[0], prepare: r.forgetFontChoices},
		{name: "5,000 characters of Chinese and emoji", text: chinese},
		{name: "5,000 of Markdown", text: markdown},
		{name: "a log that just fills the largest window", text: "```\n" + strings.Repeat(logLine+logLine[:40]+"\n", 32)},
		{name: "200,000 of Markdown", text: longest(markdown)},
		{name: "200,000 of a log", text: "```\n" + longest(logLine + "\n")[4:]},
		{name: "200,000 in a table", text: tableHead + longest(tableRow)[len(tableRow):]},
		{name: "200,000 in one line", text: longest(question + " ")},
		{name: "a diff of 5,000 lines", text: "```diff\n" + strings.Repeat("-\tlimit := pageSize(20) + 1\n+\tlimit := pageSize(25) + 1\n", 2500)},
		{name: "one line and a 4K picture", text: question, file: r.screenshot()},
	}
	jobs := []job{{command: "bare Gio", sample: r.startSampler(r.bareGio, question)}}
	for _, in := range inputs {
		jobs = append(jobs, job{command: "ring", input: in.name, sample: in.prepared(r.callSampler(in))})
	}
	for _, in := range inputs {
		jobs = append(jobs, job{command: "ask", input: in.name, sample: in.prepared(r.askSampler(in))})
	}
	takeSamples(jobs)

	var t table
	short := map[string]series{}
	for _, j := range jobs[1:] {
		if short[j.command] == nil {
			short[j.command] = j.times
			t.compare(j.command+": "+j.input, "ms", j.times, "bare Gio", jobs[0].times, 1.1)
		} else {
			t.compare(j.command+": "+j.input, "ms", j.times, "one line", short[j.command], 1.3)
		}
	}
	t.printGoals()
}

func (in input) prepared(sample func() float64) func() float64 {
	return func() float64 {
		if in.prepare != nil {
			in.prepare()
		}
		return sample()
	}
}

func (r *rig) fontChoices() string { return r.Home + "/.cache/ring-mcp/fonts.json" }

func (r *rig) forgetFontChoices() { desk.Must(r.T, os.RemoveAll(r.fontChoices())) }

func (r *rig) ageFontChoices() {
	data, err := os.ReadFile(r.fontChoices())
	desk.Must(r.T, err)
	var saved map[string]any
	desk.Must(r.T, json.Unmarshal(data, &saved))
	saved["Since"] = time.Now().AddDate(0, -1, 0)
	data, _ = json.Marshal(saved)
	r.write(r.fontChoices(), string(data))
}

// callSampler starts from an idle server. The call is encoded beforehand, which is the client's work.
func (r *rig) callSampler(in input) func() float64 {
	call := func(text string) string {
		args := ringArgs(title, text)
		if len([]rune(text)) > ring.MaxMessage {
			args["message"], args["details"] = "Here it is.", text
		}
		if in.file != "" {
			args["attachments"] = []string{in.file}
		}
		return desk.CallLine("ring", args)
	}
	window := r.fingerprint(func(text string) func() {
		client := r.idleServer()
		client.SendLine(call(text))
		return r.remover(client.Process)
	}, in.text)
	line := call(in.text)
	return func() float64 {
		client := r.idleServer()
		defer r.remover(client.Process)()
		return r.untilShown(window, func() { client.SendLine(line) })
	}
}

func (r *rig) askSampler(in input) func() float64 {
	return r.startSampler(func(text string) *exec.Cmd {
		cmd := r.askCommand(text)
		if in.file != "" {
			cmd.Args = append(cmd.Args, "--attach", in.file)
		}
		return cmd
	}, in.text)
}

func (r *rig) askCommand(text string) *exec.Cmd {
	cmd := r.Command("ring-mcp", "ask", "--title", title)
	cmd.Stdin = strings.NewReader(text) // an argument could not hold the longest
	return cmd
}

// startSampler times a command from its start until its text can be read.
func (r *rig) startSampler(command func(text string) *exec.Cmd, text string) func() float64 {
	window := r.fingerprint(r.opener(command), text)
	return func() float64 {
		var process *desk.Process
		defer func() { r.remover(process)() }()
		cmd := command(text)
		return r.untilShown(window, func() { process = r.Start(cmd) })
	}
}
