// Package gioui draws the tabs and runs the window. It is the only user of Gio.
//
// A Surface (window*.go) joins the daemon, the system's window and a View. The
// View turns input into calls of a tabs.Model (input.go), and draws that model
// (view.go). Colours and sizes are in theme*.go.
//
// A tab's message is shown on a sheet. Its blocks are cut into pieces, and a
// composer lays out a piece as a drawing when it first comes into view.
package gioui
