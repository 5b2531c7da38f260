#!/usr/bin/env bash
# Rings three times through the MCP server and prints the answers. With no
# display it uses Xvfb, answers by scripted keys and saves a screenshot.
set -euo pipefail
cd "$(dirname "$0")/.."
screenshot=bin/demo.png

call() {
	printf '{"jsonrpc":"2.0","id":%d,"method":"tools/call","params":{"name":"ring","arguments":%s}}\n' "$1" "$2"
}

# shellcheck disable=SC2016 # the backticks are Markdown
requests() {
	echo '{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"make demo","version":"1"}}}'
	call 1 '{"title":"Pick a database","message":"The order service needs a store. **Postgres** matches what `billing` already uses.","options":["Postgres","SQLite, one file per shop","Keep it in memory for now"],"selectionMode":"single","allowText":true}'
	call 2 '{"title":"Two tests fail","message":"The build passes, but these need a decision:\n```\n--- FAIL: TestSitemap (0.02s)\n--- FAIL: TestRedirects/legacy (0.01s)\n```"}'
	call 3 '{"title":"Deploy to staging?","message":"Version 1.4.0 is built. Where should it go?","options":["Europe","America","Asia"]}'
}

ring() {
	requests | bin/ring-mcp | sed -n 's/.*"id":\([1-3]\),.*"type":"text","text":"\(.*\)"}].*/ring \1: \2/p'
}

await() {
	for _ in $(seq 600); do
		"$@" >/dev/null 2>&1 && return
		sleep 0.05
	done
	echo "Gave up waiting for: $*" >&2
	exit 1
}

daemon_gone() { [ ! -e "$RING_SPOOL_DIR/daemon.address" ]; }

tabs_open() { [ "$(find "$RING_SPOOL_DIR/tabs" -name '*.json' | wc -l)" = "$1" ]; }

# The window ignores Enter for a moment after it changes, so that nobody answers by accident.
ready() {
	await tabs_open "$1"
	sleep 0.7
}

# The demo's rings stay out of the user's own tabs and history.
scratch=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; await daemon_gone; rm -rf "$scratch"' EXIT
export XDG_CACHE_HOME=$scratch RING_SPOOL_DIR=$scratch/spool

if [ "$(uname)" != Linux ] || [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
	echo "Click the Ring window, and answer its three tabs."
	ring
	exit
fi

echo "There is no display, so this runs under Xvfb and scripted keys answer."
export HOME=$scratch XDG_CONFIG_HOME=$scratch XDG_RUNTIME_DIR=$scratch DBUS_SESSION_BUS_ADDRESS=unix:path=$scratch/no-bus
export MESA_SHADER_CACHE_DIR=$scratch ALSA_CONFIG_PATH=/dev/null

Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1366x768x24 >"$scratch/display" 2>/dev/null &
await test -s "$scratch/display"
DISPLAY=:$(cat "$scratch/display")
export DISPLAY
openbox --sm-disable --startup "touch $scratch/managed" >/dev/null 2>&1 &
await test -e "$scratch/managed"

ring &
server=$!
ready 3
xdotool key ctrl+alt+r sleep 0.3
xdotool key 1
sleep 1.5 # without a pause, the digit would be the start of the text
xdotool type "Same version as billing"
await grep -rq "as billing" "$RING_SPOOL_DIR/tabs"
import -window "$(xdotool search --onlyvisible --class '^ring-mcp$')" "$screenshot"
xdotool key Return
ready 2
xdotool type "Fix the sitemap, drop the legacy redirects"
xdotool key Return
ready 1
xdotool key 1 3 Return
wait "$server"
echo "The window looked like this: $screenshot"
