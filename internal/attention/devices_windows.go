package attention

import "time"

// Windows tells no other process of a console's keys.
const devicePattern = ""

func accessTime(string) time.Time { return time.Time{} }
