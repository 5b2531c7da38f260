package ring

import (
	"fmt"
	"regexp"
)

const leftOpen = "Ringing, with id "

// LeftOpen is the result of a call that does not wait.
func LeftOpen(id string) string {
	return leftOpen + id + ". Carry on: call ring_wait with that id when you need the answer."
}

// FindLeftOpen returns the id in such a result, however a client has wrapped it, or nothing.
func FindLeftOpen(result string) (id string) {
	if match := regexp.MustCompile(leftOpen + `([0-9a-f-]{36})\.`).FindStringSubmatch(result); match != nil {
		return match[1]
	}
	return ""
}

// Earlier words an outcome that no call was waiting for.
func Earlier(title, id string, outcome Outcome) string {
	return fmt.Sprintf("Result of the earlier ring %q (id %s):\n%s", title, id, outcome)
}
