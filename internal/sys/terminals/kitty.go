package terminals

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"slices"
	"strings"
	"time"
)

// kitty's remote control is JSON between these.
const kittyStart, kittyEnd = "\x1bP@kitty-cmd", "\x1b\\"

// selectInKitty speaks the protocol itself, since `kitty @` may take half a second to start.
func selectInKitty(ctx context.Context, h host) error {
	id, err := h.number("KITTY_WINDOW_ID", "")
	if err != nil {
		return err
	}
	socket, _ := strings.CutPrefix(h.variable("KITTY_LISTEN_ON"), "unix:")
	if !slices.Contains(h.ID.Sockets(), socket) {
		return errors.New("kitty lets Ring pick a tab only with allow_remote_control, and listen_on set to a Unix socket")
	}
	conn, err := new(net.Dialer).DialContext(ctx, "unix", socket)
	if err != nil {
		return fmt.Errorf("kitty does not answer (%w)", err)
	}
	defer conn.Close()
	_ = conn.SetDeadline(time.Now().Add(replyLimit))
	// kitty takes any version that is not newer than its own.
	fmt.Fprintf(conn, `%s{"cmd":"focus-window","version":[0,14,2],"payload":{"match":"id:%d"}}%s`, kittyStart, id, kittyEnd)

	const maxReply = 1 << 16
	replies := bufio.NewReader(io.LimitReader(conn, maxReply))
	var reply struct {
		OK    bool
		Error string
	}
	if start, err := replies.Peek(len(kittyStart)); err != nil || !bytes.Equal(start, []byte(kittyStart)) {
		return errors.New("kitty does not answer")
	}
	_, _ = replies.Discard(len(kittyStart))
	if err := json.NewDecoder(replies).Decode(&reply); err != nil || !reply.OK {
		return fmt.Errorf("kitty refused to pick the tab (%s)", reply.Error)
	}
	return nil
}
