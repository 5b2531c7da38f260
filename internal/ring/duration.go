package ring

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// Day is 24 hours.
const Day = 24 * time.Hour

var errDuration = errors.New("it is not a time with its unit, such as 90s, 10m, 1h30m or 2d")

// ParseDuration is time.ParseDuration with days, and with "min" and spaces as
// Ring itself prints them. It refuses a negative time.
func ParseDuration(text string) (time.Duration, error) {
	text = strings.NewReplacer(" ", "", "min", "m").Replace(strings.ToLower(text))
	var days uint64
	if count, rest, hasDays := strings.Cut(text, "d"); hasDays {
		var err error
		days, err = strconv.ParseUint(count, 10, 16)
		if err != nil {
			return 0, errDuration
		}
		text = "0s" + rest
	}
	rest, err := time.ParseDuration(text)
	sum := time.Duration(days)*Day + rest
	if err != nil || sum < 0 {
		return 0, errDuration
	}
	return sum, nil
}

// Minutes words a length of time, rounded up to a minute, in its two largest units.
func Minutes(d time.Duration) string {
	minutes := int((d + time.Minute - 1) / time.Minute)
	hours := minutes / 60
	switch {
	case hours == 0:
		return fmt.Sprintf("%d min", minutes)
	case hours < 24:
		return strings.TrimSuffix(fmt.Sprintf("%d h %d min", hours, minutes%60), " 0 min")
	}
	return strings.TrimSuffix(fmt.Sprintf("%d d %d h", hours/24, hours%24), " 0 h")
}
