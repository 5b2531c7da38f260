package config

import (
	"errors"
	"fmt"
	"strconv"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// A Value is one setting as it applies, with where it came from.
type Value struct {
	Name, Value, Source string
}

const byDefault = "default"

// Values lists the file's settings, and then those that only a variable can set.
func (f File) Values() (values []Value) {
	for _, k := range keys {
		v := Value{k.name, asTOML(k.defaultValue), byDefault}
		if g, ok := f.given[k.name]; ok {
			v.Value = asTOML(g.value)
			v.Source = fmt.Sprint("line ", g.line)
		}
		if ms, _ := milliseconds(timeoutVariable, ""); k.name == timeoutKey && ms != nil {
			v.Value = asTOML(timeoutWords(ms.Duration()))
			v.Source = timeoutVariable
		}
		if text := value(attentionVariable); k.name == attentionKey && text != "" {
			v.Value, v.Source = text, attentionVariable
		}
		values = append(values, v)
	}
	return append(values,
		variable(disabledVariable, "0"),
		variable(callLimitVariable, "by client"),
		variable(longTurnVariable, strconv.FormatInt(defaultLongTurn.Milliseconds(), 10)),
		variable(spoolDirVariable, "in the temp folder"),
	)
}

func timeoutWords(timeout time.Duration) string {
	if timeout == 0 {
		return "off"
	}
	return timeout.String()
}

func variable(name, defaultValue string) Value {
	if text := value(name); text != "" {
		return Value{name, text, "environment"}
	}
	return Value{name, defaultValue, byDefault}
}

// Err lists the mistakes, each with the file's path.
func (f File) Err() (err error) {
	for _, mistake := range f.Mistakes {
		err = errors.Join(err, fmt.Errorf("%s: %s", f.Path, mistake))
	}
	return err
}

// SnoozeWords says for how long rings are put away. It is empty if they are not.
func SnoozeWords(now time.Time) string {
	if left := Snooze.Last().Left(now); left > 0 {
		return fmt.Sprintf("Rings are put away for %s. `ring-mcp show` brings them back.", ring.Minutes(left))
	}
	return ""
}

// Silences words each reason why a ring would not be heard now.
func Silences(f File, now time.Time) (silences []string) {
	if words := SnoozeWords(now); words != "" {
		silences = append(silences, words)
	}
	if left := Mute.Last().Left(now); left > 0 {
		silences = append(silences, fmt.Sprintf("The bell is muted for %s. `ring-mcp mute off` ends that.", ring.Minutes(left)))
	}
	if end := f.QuietHours.End(now); !end.IsZero() {
		silences = append(silences, fmt.Sprintf("Quiet hours silence the bell until %s.", end.Format("15:04")))
	}
	if f.Volume == 0 {
		silences = append(silences, "The bell's volume is 0.")
	}
	return silences
}
