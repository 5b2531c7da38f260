package notify

import (
	"context"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"

	"github.com/ring-mcp/ring-mcp/internal/sys/sessionbus"
)

// Sent says what is known once Send has succeeded.
const Sent = "A system notification was sent"

const (
	installHint = "install libnotify-bin (Debian, Ubuntu) or libnotify"

	serviceName = "org.freedesktop.Notifications"
	servicePath = "/org/freedesktop/Notifications"

	// notify-send takes its text only as arguments, so it gets none of the ring's.
	fixedTitle = "An agent needs you"
	fixedBody  = "Ring could not open its window. Look at your agent's terminal."
)

var escapeMarkup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func send(ctx context.Context, title, body string) error {
	busCtx, cancel := withTwoThirds(ctx)
	defer cancel()
	busErr := sendOverBus(busCtx, title, body)
	if busErr == nil {
		return nil
	}
	// It may know another way, as the stand-ins for WSL and containers do.
	cmd := exec.CommandContext(ctx, "notify-send", "--app-name=Ring", "--urgency=critical", "--", fixedTitle, fixedBody)
	if err := run(ctx, cmd); err != nil {
		return fmt.Errorf("%w; %w", busErr, err)
	}
	return nil
}

// withTwoThirds keeps a silent bus from using up notify-send's time.
func withTwoThirds(ctx context.Context) (context.Context, context.CancelFunc) {
	deadline, ok := ctx.Deadline()
	if !ok {
		return context.WithCancel(ctx)
	}
	return context.WithTimeout(ctx, time.Until(deadline)*2/3)
}

func sendOverBus(ctx context.Context, title, body string) error {
	bus, err := connect(ctx)
	if err != nil {
		return err
	}
	defer bus.Close()
	var capabilities []string
	if err := call(ctx, bus, &capabilities, "GetCapabilities"); err != nil {
		return err
	}
	if slices.Contains(capabilities, "body-markup") {
		body = escapeMarkup.Replace(body)
	}
	const (
		critical       = byte(2) // it stays until it is seen
		replacesNone   = uint32(0)
		noIcon         = ""
		defaultTimeout = int32(-1)
	)
	var id uint32
	var noActions []string
	hints := map[string]dbus.Variant{"urgency": dbus.MakeVariant(critical)}
	return call(ctx, bus, &id, "Notify", "Ring", replacesNone, noIcon, title, body, noActions, hints, defaultTimeout)
}

func check(ctx context.Context) error {
	bus, err := connect(ctx)
	if err != nil {
		return err
	}
	defer bus.Close()
	return call(ctx, bus, new([]string), "GetCapabilities")
}

func call(ctx context.Context, bus *dbus.Conn, result any, method string, args ...any) error {
	err := bus.Object(serviceName, servicePath).CallWithContext(ctx, serviceName+"."+method, 0, args...).Store(result)
	if err != nil {
		return fmt.Errorf("no notification service, such as dunst, answers: %w", err)
	}
	return nil
}

func connect(ctx context.Context) (*dbus.Conn, error) {
	bus, err := sessionbus.Connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("cannot reach the session bus, which a desktop login starts: %w", err)
	}
	return bus, nil
}
