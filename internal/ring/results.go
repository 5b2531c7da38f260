package ring

import "fmt"

// LeftOpen is the result of a call that does not wait.
func LeftOpen(id string) string {
	return "Ringing, with id " + id + ". Carry on: call ring_wait with that id when you need the answer."
}

// Earlier words an outcome that no call was waiting for.
func Earlier(title, id string, outcome Outcome) string {
	return fmt.Sprintf("Result of the earlier ring %q (id %s):\n%s", title, id, outcome)
}
