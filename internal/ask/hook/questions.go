package hook

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A question is one of AskUserQuestion's.
type question struct {
	Question, Header string
	MultiSelect      bool
	Options          []option
}

type option struct{ Label, Description, Preview string }

// askQuestions opens a tab for each question. Claude Code takes the answers
// together, so a tab that ends unanswered leaves them all to the terminal.
func (h handler) askQuestions(ctx context.Context, w *waiter) (output, error) {
	var questions []question
	if err := json.Unmarshal(h.Input["questions"], &questions); err != nil {
		return output{}, fmt.Errorf("cannot read the questions: %w", err)
	}
	requests := make([]ring.Request, len(questions))
	for i := range questions {
		requests[i] = h.questionRequest(questions, i)
	}
	drafts := h.askAll(ctx, requests)
	if drafts == nil {
		return output{}, nil
	}
	verdict := h.answersDecision(questions, drafts)
	if verdict == nil {
		return output{}, nil
	}
	return output{Decision: verdict}, w.leaveNote("")
}

func (h handler) questionRequest(questions []question, i int) ring.Request {
	q := questions[i]
	tab := ring.Question{Title: cmp.Or(strings.TrimSpace(q.Header), "Question"), Message: q.Question, SelectionMode: ring.Single, AllowText: true}
	if len(questions) > 1 {
		tab.Title += fmt.Sprintf(" (%d of %d)", i+1, len(questions))
	}
	if q.MultiSelect {
		tab.SelectionMode = ring.Multiple
	}
	var descriptions []string
	for _, option := range q.Options {
		tab.Options = append(tab.Options, ring.Shorten(option.Label, ring.MaxOption))
		descriptions = append(descriptions, ring.Shorten(option.Description, ring.MaxDescription))
		if option.Preview != "" {
			tab.Message += fmt.Sprintf("\n\n%s:\n\n%s", option.Label, margin("    ", option.Preview))
		}
	}
	tab.Message = shortenMiddle(tab.Message)
	request := h.request(tab)
	request.Descriptions = descriptions
	request.Skippable = true
	return request
}

// answersDecision puts the answers in the tool's input, as the terminal does. It is
// nil if there are none.
func (h handler) answersDecision(questions []question, drafts []ring.Draft) *decision {
	answers := map[string]string{}
	annotations := map[string]map[string]string{}
	for i, q := range questions {
		switch draft := drafts[i]; {
		case draft.IsEmpty():
		case len(draft.Selected) == 0:
			answers[q.Question] = draft.Text
		default:
			answers[q.Question] = q.labels(draft.Selected)
			if !isBlank(draft.Text) {
				annotations[q.Question] = map[string]string{"notes": draft.Text}
			}
		}
	}
	if len(answers) == 0 {
		return nil
	}
	input := maps.Clone(h.Input)
	input["answers"], _ = json.Marshal(answers) // text always encodes
	input["annotations"], _ = json.Marshal(annotations)
	return &decision{Behavior: "allow", Input: input}
}

// labels lists the selected options as they were shown, quoting any that holds the separator.
func (q question) labels(selected []string) string {
	labels := slices.Clone(selected)
	for i, label := range labels {
		if q.MultiSelect && strings.Contains(label, ", ") {
			labels[i] = strconv.Quote(label)
		}
	}
	return strings.Join(labels, ", ")
}
