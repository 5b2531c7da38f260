#!/bin/sh
# Runs go vet for macOS on any system.
# Gio's window there needs Apple's SDK, so this checks against a throwaway copy
# of Gio that has stubs in its place.
set -eu
cd "$(dirname "$0")/.."

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
scripts/copy-gio.sh "$scratch"
gio=$scratch/gio

# With cgo off, Gio's files that use it drop out. These take their place.
cat >"$gio/app/stubs_darwin.go" <<GO
package app

$(sed -n '/^type AppKitViewEvent struct/,/^}/p' "$gio/app/os_macos.go")

func (AppKitViewEvent) implementsViewEvent() {}
func (AppKitViewEvent) ImplementsEvent()     {}
func (AppKitViewEvent) Valid() bool          { return false }
func newWindow(*callbacks, []Option)         {}
func osMain()                                {}
GO
rm "$gio"/gpu/internal/opengl/* "$gio/internal/gl/util.go"
echo 'package opengl' >"$gio/gpu/internal/opengl/stub.go"
echo 'package gl; type Context any' >"$gio/internal/gl/stub.go"

# -trimpath keeps the scratch folder's name out of the build cache's keys.
GOOS=darwin CGO_ENABLED=0 go vet -tags desktop -trimpath -modfile "$scratch/go.mod" ./...
