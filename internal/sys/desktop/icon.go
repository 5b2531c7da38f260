//go:build !darwin

package desktop

import _ "embed" // for the icon

// iconPNG has no place on macOS, where Ring stays out of the Dock.
//
//go:embed icon.png
var iconPNG []byte
