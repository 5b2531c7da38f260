#!/bin/sh
# Runs go test out of reach of the user's session: with a home folder of its own,
# and none of the variables that lead to a display, a bus, sound or a real Ring.
# The tag "desktop" adds the tests that need a display, a server or another installed program.
# Usage: test.sh GO-TEST-ARGUMENTS...
set -eu
cd "$(dirname "$0")/.."

go mod download
home=$PWD/.tools/home
skipped=$home/skipped
mkdir -p "$home"
rm -f "$skipped"

# Empty is not unset: Ring would take an unset display from the processes above it.
status=0
env -i PATH="$(go env GOROOT)/bin:$PATH" LANG=C.UTF-8 DISPLAY= ALSA_CONFIG_PATH=/dev/null \
	HOME="$home" XDG_RUNTIME_DIR="$home" MESA_SHADER_CACHE_DIR="$PWD/.tools" RING_TEST_CACHE="$PWD/.tools" \
	GOCACHE="$(go env GOCACHE)" GOMODCACHE="$(go env GOMODCACHE)" GOFLAGS="$(go env GOFLAGS)" \
	CI="${CI:-}" RING_TEST_SHOTS="${RING_TEST_SHOTS:-}" RING_TEST_SKIPPED="$skipped" \
	go test -count=1 -timeout 30m -tags desktop "$@" || status=$?
[ ! -e "$skipped" ] || cat "$skipped"
exit "$status"
