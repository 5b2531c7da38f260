package selftest

import (
	"fmt"
	"time"
)

const (
	// patience bounds each wait. It allows for a first start under a virus scanner.
	patience = 15 * time.Second
	poll     = 10 * time.Millisecond
)

// A verdict is how a check ended, as it is printed.
type verdict string

const (
	passed  verdict = "ok"
	failed  verdict = "FAIL"
	skipped verdict = "skip" // it cannot be made here
	stopped verdict = "stop" // the person is using the desktop, which ends the test
)

// An outcome says what a check has proved, or why it has not.
type outcome struct {
	verdict verdict
	detail  string
}

// end leaves a check at once, as testing's FailNow does, so that checks read as lists of steps.
func end(v verdict, format string, args ...any) { panic(outcome{v, fmt.Sprintf(format, args...)}) }

// attempt runs steps that may call end.
func attempt(steps func() (proved string)) (o outcome) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case outcome:
			o = cause
		default:
			panic(cause)
		}
	}()
	return outcome{passed, steps()}
}

// require fails the check unless holds is true.
func require(holds bool, format string, args ...any) {
	if !holds {
		end(failed, format, args...)
	}
}

func must(err error) { require(err == nil, "%v", err) }

// unless is for await: it says what is missing if holds is false.
func unless(holds bool, format string, args ...any) (missing string) {
	if holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

// await looks until nothing is missing. It fails the check when patience runs out.
func (r *rig) await(look func() (missing string)) {
	deadline := time.Now().Add(patience)
	for missing := look(); missing != ""; missing = look() {
		require(r.ctx.Err() == nil && time.Now().Before(deadline), "%s", missing)
		time.Sleep(poll)
	}
}
