package idle

import (
	"context"
	"io"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/screensaver"
	"github.com/jezek/xgb/xproto"
)

// query knows, under XWayland, only of input to X11 programs.
func query(context.Context) (time.Duration, error) {
	xgb.Logger.SetOutput(io.Discard) // it complains of a display that needs no password
	conn, err := xgb.NewConn()
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	if err := screensaver.Init(conn); err != nil {
		return 0, err
	}
	info, err := screensaver.QueryInfo(conn, xproto.Drawable(xproto.Setup(conn).DefaultScreen(conn).Root)).Reply()
	if err != nil {
		return 0, err
	}
	return time.Duration(info.MsSinceUserInput) * time.Millisecond, nil
}
