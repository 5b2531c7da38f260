// Package version names the release that both programs were built from.
package version

// Version is set by the linker in release builds.
var Version = "dev"
