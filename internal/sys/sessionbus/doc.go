// Package sessionbus connects to the D-Bus of a Linux desktop.
package sessionbus
