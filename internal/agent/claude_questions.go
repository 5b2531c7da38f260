package agent

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A claudeQuestion is one of AskUserQuestion's.
type claudeQuestion struct {
	Question, Header string
	MultiSelect      bool
	Options          []struct{ Label, Description, Preview string }
}

// describeClaudeQuestions reports whether it could read them.
func describeClaudeQuestions(d *describer, e Event) bool {
	var questions []claudeQuestion
	if json.Unmarshal(e.input["questions"], &questions) != nil || len(questions) == 0 {
		return false
	}
	for i, q := range questions {
		d.Questions = append(d.Questions, q.request())
		if len(questions) > 1 {
			d.Questions[i].Title += fmt.Sprintf(" (%d of %d)", i+1, len(questions))
		}
	}
	d.Answer = func(drafts []ring.Draft) *Decision { return answerClaude(e, questions, drafts) }
	d.rest = nil
	return true
}

func (q claudeQuestion) request() (r ring.Request) {
	r.Question = ring.Question{Title: cmp.Or(strings.TrimSpace(q.Header), "Question"), Message: q.Question, SelectionMode: ring.Single, AllowText: true}
	r.Skippable = true
	if q.MultiSelect {
		r.SelectionMode = ring.Multiple
	}
	for _, option := range q.Options {
		r.Options = append(r.Options, ring.Shorten(option.Label, ring.MaxOption))
		r.Descriptions = append(r.Descriptions, ring.Shorten(option.Description, ring.MaxDescription))
		if option.Preview != "" {
			r.Message += fmt.Sprintf("\n\n%s:\n\n%s", option.Label, margin("    ", option.Preview))
		}
	}
	return r
}

// answerClaude puts the answers in the tool's input, as the terminal does.
func answerClaude(e Event, questions []claudeQuestion, drafts []ring.Draft) *Decision {
	answers := map[string]string{}
	annotations := map[string]map[string]string{}
	for i, q := range questions {
		switch draft := drafts[i]; {
		case draft.IsEmpty():
		case len(draft.Selected) == 0:
			answers[q.Question] = draft.Text
		default:
			answers[q.Question] = q.labels(draft.Selected)
			if strings.TrimSpace(draft.Text) != "" {
				annotations[q.Question] = map[string]string{"notes": draft.Text}
			}
		}
	}
	if len(answers) == 0 {
		return nil
	}
	input := maps.Clone(e.input)
	input["answers"], _ = json.Marshal(answers) // text always encodes
	input["annotations"], _ = json.Marshal(annotations)
	return &Decision{Behavior: allow, Input: input}
}

// labels lists the selected options as they were shown, quoting any that holds the separator.
func (q claudeQuestion) labels(selected []string) string {
	labels := slices.Clone(selected)
	for i, label := range labels {
		if q.MultiSelect && strings.Contains(label, ", ") {
			labels[i] = strconv.Quote(label)
		}
	}
	return strings.Join(labels, ", ")
}
