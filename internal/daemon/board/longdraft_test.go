package board_test

import (
	"strings"
	"testing"
	"time"
)

func TestKeysInALongDraftAreStoredTogetherAndAPasteAtOnce(t *testing.T) {
	onDesk(t, func(d *desk) {
		long := strings.Repeat("x", 50_000)
		d.open("a", 0)
		stored := func() int { return len(d.Kept("a").Draft.Text) }
		d.write("a", long)
		d.want("after a paste", stored(), 50_000)
		d.write("a", long+"a")
		d.wait(time.Second / 2)
		d.write("a", long+"ab")
		d.want("after two keys", stored(), 50_000)
		d.wait(time.Second / 2)
		d.want("a second after the first", stored(), 50_002)
		d.write("a", long+"abc")
		d.SaveDrafts(time.Now())
		d.want("at a logout", stored(), 50_003)
	})
}
