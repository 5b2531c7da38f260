// Package gioui draws the tabs and runs the window. It is the only user of Gio.
//
// A Surface (window*.go) joins the daemon, the system's window and a View. The
// View turns input into calls of a tabs.Model (input.go), and draws that model
// (view.go). Colours and sizes are in theme*.go.
//
// A tab's message is laid out by the package document, and drawn in message*.go.
// A frame is a scene, which textures.go turns into Gio's paint operations.
package gioui
