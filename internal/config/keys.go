package config

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/ring-mcp/ring-mcp/internal/ring"
)

// The themes.
const (
	SystemTheme = "system"
	LightTheme  = "light"
	DarkTheme   = "dark"
)

// The renderers.
const (
	GioRenderer      = "gio"
	SoftwareRenderer = "software"
)

// Choices are what the settings file can hold.
type Choices struct {
	// Volume and TextSize are in percent.
	Volume, TextSize int
	QuietHours       ring.Hours
	Theme, Renderer  string
	Shortcut         Shortcut
	// Timeout is for questions that name none. Read applies RING_TIMEOUT_MS to it.
	Timeout time.Duration
	// PhoneDelay is how long a ring waits on an idle desktop before it goes to a paired phone.
	PhoneDelay time.Duration
	// Attention lets hooks go by where the person is. Read applies RING_ATTENTION to it.
	Attention bool
}

// A key is one setting of the file.
type key struct {
	name string
	// defaultValue is the default, written as in the file.
	defaultValue any
	// rule completes "name must be".
	rule string
	// set reports whether it took the value, which is of a type that TOML has.
	set func(c *Choices, value any) bool
}

// keys lists every setting. A new one needs a row here, a field in Choices, and
// a row in docs/settings.md.
var keys = []key{
	{
		name: "volume", defaultValue: 100, rule: "a whole number from 0 to 100",
		set: func(c *Choices, value any) bool { return setPercent(&c.Volume, value, 0, 100) },
	},
	{
		name: "quiet_hours", defaultValue: "off", rule: `two times such as "22:00-08:00", or "off"`,
		set: func(c *Choices, value any) bool { return setText(&c.QuietHours, value, parseHours) },
	},
	{
		name: "theme", defaultValue: SystemTheme, rule: `"system", "light" or "dark"`,
		set: func(c *Choices, value any) bool {
			return setText(&c.Theme, value, oneOf(SystemTheme, LightTheme, DarkTheme))
		},
	},
	{
		name: "text_size", defaultValue: 100, rule: "a percentage from 80 to 200",
		set: func(c *Choices, value any) bool { return setPercent(&c.TextSize, value, 80, 200) },
	},
	{
		name: "shortcut", defaultValue: "Ctrl+Alt+R", rule: `two modifiers and a letter, F1 to F12, or "off"`,
		set: func(c *Choices, value any) bool { return setText(&c.Shortcut, value, ParseShortcut) },
	},
	{
		name: timeoutKey, defaultValue: "off", rule: `a time from "1s" to "1h" such as "5m", or "off"`,
		set: func(c *Choices, value any) bool { return setText(&c.Timeout, value, parseTimeout) },
	},
	{
		name: "phone_delay", defaultValue: "2m", rule: `a time from "0s" to "1h" such as "5m"`,
		set: func(c *Choices, value any) bool { return setDelay(&c.PhoneDelay, value) },
	},
	{
		name: attentionKey, defaultValue: "on", rule: `"on" or "off"`,
		set: func(c *Choices, value any) bool { return setText(&c.Attention, value, parseSwitch) },
	},
	{
		name: "renderer", defaultValue: GioRenderer, rule: `"gio" or "software"`,
		set: func(c *Choices, value any) bool {
			return setText(&c.Renderer, value, oneOf(GioRenderer, SoftwareRenderer))
		},
	},
}

const timeoutKey, attentionKey = "timeout", "attention"

// setPercent takes 80, 80.0, "80" or "80%".
func setPercent(field *int, value any, least, most int) bool {
	number, err := strconv.Atoi(strings.Trim(fmt.Sprint(value), " %"))
	_, isFraction := value.(float64)
	if err != nil || number < least || number > most || isFraction && number == 1 { // 1.0 could mean all
		return false
	}
	*field = number
	return true
}

// setText gives parse the value in lower case. False, 0 and nothing are "off".
func setText[T any](field *T, value any, parse func(text string) (T, bool)) bool {
	text := cmp.Or(strings.ToLower(strings.TrimSpace(fmt.Sprint(value))), "off")
	if text == "false" || text == "0" {
		text = "off"
	}
	parsed, ok := parse(text)
	if ok {
		*field = parsed
	}
	return ok
}

func oneOf(words ...string) func(text string) (string, bool) {
	return func(text string) (string, bool) { return text, slices.Contains(words, text) }
}

func parseSwitch(text string) (isOn, ok bool) {
	isOn = text == "on" || text == "true" || text == "1"
	return isOn, isOn || text == "off"
}

func parseTimeout(text string) (time.Duration, bool) {
	if text == "off" {
		return 0, true
	}
	timeout, err := ring.ParseDuration(text)
	return timeout, err == nil && (timeout == 0 || timeout >= time.Second && timeout <= time.Hour)
}

// setDelay does not take "off", which could mean never or at once.
func setDelay(field *time.Duration, value any) bool {
	delay, err := ring.ParseDuration(fmt.Sprint(value))
	if err != nil || delay > time.Hour {
		return false
	}
	*field = delay
	return true
}

func parseHours(text string) (hours ring.Hours, ok bool) {
	if text == "off" {
		return hours, true
	}
	from, to, _ := strings.Cut(strings.NewReplacer(" ", "", "–", "-", "24:00", "00:00").Replace(text), "-")
	var fromOK, toOK bool
	hours.From, fromOK = parseClock(from)
	hours.To, toOK = parseClock(to)
	return hours, fromOK && toOK && hours.From != hours.To
}

func parseClock(text string) (sinceMidnight time.Duration, ok bool) {
	for _, layout := range []string{"15:04", "3:04pm", "3pm"} {
		if clock, err := time.Parse(layout, text); err == nil {
			return time.Duration(clock.Hour())*time.Hour + time.Duration(clock.Minute())*time.Minute, true
		}
	}
	return 0, false
}
