package idle

import (
	"cmp"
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
	return On(conn, xproto.Setup(conn).DefaultScreen(conn).Root)
}

// On is for a caller that asks often. The connection must have the screensaver extension.
func On(conn *xgb.Conn, root xproto.Window) (time.Duration, error) {
	info, err := screensaver.QueryInfo(conn, xproto.Drawable(root)).Reply()
	if info == nil {
		return 0, cmp.Or(err, io.EOF)
	}
	return time.Duration(info.MsSinceUserInput) * time.Millisecond, nil
}
