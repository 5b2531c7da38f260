package launch

import "time"

// A program that fails MaxFailures times within failureSpan is not started again.
const (
	MaxFailures = 4
	failureSpan = time.Minute
)

// Failures are the times at which a program ended when it should not have, oldest first.
type Failures []time.Time

// AreTooMany reports whether another try would not help.
func (f Failures) AreTooMany(now time.Time) bool {
	return len(f) >= MaxFailures && now.Sub(f[len(f)-MaxFailures]) < failureSpan
}
