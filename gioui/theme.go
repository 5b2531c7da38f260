package gioui

import (
	"image/color"

	"gioui.org/unit"

	"github.com/ring-mcp/ring-mcp/internal/window/document"
	"github.com/ring-mcp/ring-mcp/internal/window/typeset"
)

// A textStyle is a font at a size, with the distance between its lines.
type textStyle struct {
	font          typeset.Font
	size, leading unit.Dp
	mode          typeset.Mode
}

var (
	bodyText  = styleOf(document.BodyText)
	barText   = styleOf(document.BarText)
	smallText = styleOf(document.SmallText)
	keyText   = styleOf(document.KeyText)
)

func styleOf(s document.TextStyle) textStyle {
	return textStyle{font: s.Font, size: unit.Dp(s.Size), leading: unit.Dp(s.Leading)}
}

func (s textStyle) bold() textStyle {
	s.font = typeset.Bold
	return s
}

func (s textStyle) in(mode typeset.Mode) textStyle {
	s.mode = mode
	return s
}

// A palette is the colours of one theme.
type palette struct {
	chrome, surface, raised, hover color.NRGBA // backgrounds
	chosen, selection              color.NRGBA // behind a selected option, and selected text
	border, outline                color.NRGBA // of boxes, and of controls
	menuFill, menuCursor           color.NRGBA
	shadow                         float32 // its opacity

	text, muted, link color.NRGBA

	accent, accentHover       color.NRGBA // fills
	onAccent, onAccentMuted   color.NRGBA
	accentLine, accentText    color.NRGBA // the accent, dark enough for thin shapes
	problem, problemFill      color.NRGBA
	remote, remoteFill, frame color.NRGBA

	// In a diff: the sign, behind the line, and behind the words that changed.
	added, addedFill, addedWords       color.NRGBA
	removed, removedFill, removedWords color.NRGBA
}

// documentStyle sets a message at the canvas's scale, in its colours.
func (c *canvas) documentStyle(mode typeset.Mode) document.Style {
	return document.Style{Setter: &c.setter, Scale: c.PxPerDp, Mode: mode, Colors: &document.Colors{
		Text: c.text, Muted: c.muted, Link: c.link, Warning: c.accentText,
		CodeFill: c.raised, ChipFill: c.hover, Border: c.border, Outline: c.outline,
		Added:   document.DiffColors{Sign: c.added, Fill: c.addedFill, Words: c.addedWords},
		Removed: document.DiffColors{Sign: c.removed, Fill: c.removedFill, Words: c.removedWords},
	}}
}

func rgb(c uint32) color.NRGBA {
	return color.NRGBA{R: byte(c >> 16), G: byte(c >> 8), B: byte(c), A: 255}
}

var dark = palette{
	chrome: rgb(0x111215), surface: rgb(0x191a1f), raised: rgb(0x23252c), hover: rgb(0x2c2f38),
	chosen: rgb(0x372d1a), selection: rgb(0x283a58),
	border: rgb(0x353842), outline: rgb(0x9aa1b0), frame: rgb(0x353842),
	menuFill: rgb(0x23252c), menuCursor: rgb(0x353842), shadow: 0.9,
	text: rgb(0xececf0), muted: rgb(0xa3aab8), link: rgb(0x8ab8ff),
	accent: rgb(0xf6b53f), accentHover: rgb(0xffc65e), onAccent: rgb(0x1c1505), onAccentMuted: rgb(0x5e430e),
	accentLine: rgb(0xf6b53f), accentText: rgb(0xf6b53f),
	problem: rgb(0xffa79e), problemFill: rgb(0x3a1f1f), remote: rgb(0xd5c4ff), remoteFill: rgb(0x35295c),
	added: rgb(0x6fd694), addedFill: rgb(0x1f382b), addedWords: rgb(0x27633f),
	removed: rgb(0xff9a94), removedFill: rgb(0x44242a), removedWords: rgb(0x87333b),
}

var light = palette{
	chrome: rgb(0xeff0f4), surface: rgb(0xffffff), raised: rgb(0xf5f6f8), hover: rgb(0xe5e7ed),
	chosen: rgb(0xfff4dc), selection: rgb(0xd3e4ff),
	border: rgb(0xd7dae0), outline: rgb(0x737a88), frame: rgb(0xb9bdc7),
	menuFill: rgb(0xffffff), menuCursor: rgb(0xe5e7ed), shadow: 0.35,
	text: rgb(0x1a1b20), muted: rgb(0x575e6b), link: rgb(0x1657c0),
	accent: rgb(0xf6b53f), accentHover: rgb(0xffc65e), onAccent: rgb(0x1c1505), onAccentMuted: rgb(0x5e430e),
	accentLine: rgb(0xb87a00), accentText: rgb(0x855600),
	problem: rgb(0xa5231a), problemFill: rgb(0xfdeceb), remote: rgb(0x4f2ba8), remoteFill: rgb(0xebe3ff),
	added: rgb(0x146c34), addedFill: rgb(0xdff6e5), addedWords: rgb(0xa2e5b4),
	removed: rgb(0xb3261e), removedFill: rgb(0xfde6e4), removedWords: rgb(0xf9b7b2),
}
