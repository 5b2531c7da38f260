//go:build !linux

package desktop

// Primary returns nils: only X11 has a selection that a middle click pastes.
func Primary() (read func() (Clipboard, error), offer func(text string)) { return nil, nil }
