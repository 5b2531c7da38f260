package terminal

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

const (
	allowWord    = "allow"
	denyWord     = "deny"
	terminalWord = "terminal"
	dismissWord  = "/dismiss"
	emptyWord    = "/empty"
	noteMark     = "|"
)

// parse turns a typed line into an outcome. A line is a pick only if all of it,
// up to any note, is the numbers of options. Anything else is text, as typed.
func (r *Ring) parse(line string) (ring.Outcome, error) {
	answer := ring.Outcome{Status: ring.Answered}
	head, note, _ := strings.Cut(line, noteMark)
	picks := r.picks(head)
	switch word := strings.TrimSpace(line); {
	case word == dismissWord:
		return ring.Outcome{Status: ring.Dismissed}, nil
	case r.WaitsInTerminal():
		return answer, fmt.Errorf("only the agent's own terminal can answer this, and %s closes it here", dismissWord)
	case word == emptyWord:
	case picks != nil:
		answer.Draft = ring.Draft{Selected: picks, Text: strings.TrimSpace(note)}
	case r.Decides():
		return answer, errors.New("a permission prompt takes the word " + r.decisions())
	case !r.TakesText():
		return answer, fmt.Errorf("this question takes only numbers from 1 to %d", len(r.Options))
	case strings.HasPrefix(word, "/") && (strings.HasPrefix(dismissWord, word) || strings.HasPrefix(emptyWord, word)):
		return answer, fmt.Errorf("type %s or %s in full", dismissWord, emptyWord)
	default:
		answer.Text = line
	}
	return answer, r.Check(answer.Draft)
}

// picks returns the options that the words name, in list order, or nil.
func (r *Ring) picks(words string) (picks []string) {
	fields := strings.Fields(strings.ReplaceAll(strings.ToLower(words), ",", " "))
	if r.Decides() {
		return r.decision(strings.Join(fields, " "))
	}
	picked := make([]bool, len(r.Options))
	for _, field := range fields {
		n, _ := strconv.Atoi(field)
		if n < 1 || n > len(r.Options) || strconv.Itoa(n) != field {
			return nil
		}
		picked[n-1] = true
	}
	for i, option := range r.Options {
		if picked[i] {
			picks = append(picks, option)
		}
	}
	return picks
}

func (r *Ring) decision(words string) []string {
	for _, o := range r.offers() {
		if words+":" == o.key {
			return []string{o.Option}
		}
	}
	return nil
}
