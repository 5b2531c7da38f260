package gioui

import "image/color"

// textInk is muted for what is inactive, disabled or less important.
func (p *palette) textInk(isProminent bool) color.NRGBA {
	if isProminent {
		return p.text
	}
	return p.muted
}

// pictureBorder is that of a figure or a thumbnail.
func (p *palette) pictureBorder(isHovered bool) color.NRGBA {
	if isHovered {
		return p.outline
	}
	return p.border
}

// buttonColors has no border for a button that is filled with the accent.
type buttonColors struct{ fill, hoveredFill, border, label, key color.NRGBA }

// button has no accent in a window that takes no keys, which must not look as if Enter would press it.
func (p *palette) button(isPrimary, isActive bool) buttonColors {
	switch {
	case isPrimary && isActive:
		return buttonColors{fill: p.accent, hoveredFill: p.accentHover, label: p.onAccent, key: p.onAccentMuted}
	case isPrimary:
		return buttonColors{fill: p.raised, hoveredFill: p.hover, border: p.outline, label: p.text}
	}
	return buttonColors{fill: p.surface, hoveredFill: p.hover, border: p.border, label: p.text, key: p.muted}
}

// optionColors has cursorBorder for an option that is under the arrow keys.
type optionColors struct{ fill, hoveredFill, border, cursorBorder, tick color.NRGBA }

func (p *palette) optionColors(isSelected bool) optionColors {
	if isSelected {
		return optionColors{fill: p.chosen, hoveredFill: p.chosen, border: p.accentLine, cursorBorder: p.text, tick: p.accentLine}
	}
	return optionColors{fill: p.raised, hoveredFill: p.hover, border: p.border, cursorBorder: p.outline, tick: p.outline}
}
