//go:build !linux

package attention

import (
	"context"
	"time"
)

// A notifier has only access times to go by.
type notifier struct{}

func (notifier) isExact() bool                               { return false }
func (notifier) notify(context.Context, string, func()) bool { return false }
func (notifier) refresh(time.Time)                           {}
func (notifier) readOf(path string) time.Time                { return accessTime(path) }
