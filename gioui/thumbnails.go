package gioui

import (
	"fmt"
	"image"
	"slices"
	"time"

	"gioui.org/io/key"
	"gioui.org/io/pointer"

	"github.com/ring-mcp/ring-mcp/internal/ring"
	"github.com/ring-mcp/ring-mcp/internal/ring/attachment/pasted"
	"github.com/ring-mcp/ring-mcp/internal/surface/content"
	"github.com/ring-mcp/ring-mcp/internal/window/tabs"
)

// erasePause keeps a held Backspace from going on past the text and removing files.
const erasePause = 700 * time.Millisecond

// thumbnailRows leaves more room where a file is known only by its name.
func thumbnailRows(t *tabs.Tab) int {
	needsName := t.Plain || slices.ContainsFunc(t.Files, func(f ring.File) bool { return !f.IsPicture() })
	perRow := 4
	if needsName {
		perRow = 3
	}
	return (len(t.Files) + perRow - 1) / perRow
}

// thumbnailsHeight is what a reply's files add to its field.
func (v *View) thumbnailsHeight(t *tabs.Tab) int {
	if len(t.Files) == 0 {
		return 0
	}
	return thumbnailRows(t)*(v.Dp(thumbnailHeight)+v.Dp(smallGap)) + v.Dp(thumbnailsInset-smallGap)
}

func pastedFigure(t *tabs.Tab, f ring.File) figure {
	return figure{Picture: content.Picture{Size: image.Pt(f.Width, f.Height), Caption: f.Name}, tab: t, pasted: f}
}

func (v *View) drawThumbnails(t *tabs.Tab, area image.Rectangle) {
	if len(t.Files) == 0 {
		return
	}
	area = narrowed(area, v.Dp(thumbnailsInset))
	perRow := (len(t.Files) + thumbnailRows(t) - 1) / thumbnailRows(t)
	widest := (area.Dx()+v.Dp(smallGap))/perRow - v.Dp(smallGap)
	var row image.Rectangle
	for i := range t.Files {
		if i%perRow == 0 {
			row = cutTop(&area, v.Dp(thumbnailHeight))
			cutTop(&area, v.Dp(smallGap))
		}
		v.drawThumbnail(t, i, &row, widest)
	}
}

// drawThumbnail takes one, and the gap after it, off the left of row.
func (v *View) drawThumbnail(t *tabs.Tab, i int, row *image.Rectangle, widest int) {
	f := t.Files[i]
	showsPicture := f.IsPicture() && !t.Plain
	size := image.Pt(v.Dp(iconSize+previewInset), v.Dp(iconSize)) // of the preview
	if showsPicture {
		borders := image.Pt(2*v.line(), 2*v.line())
		size = v.documentStyle(0).Fitted(pastedFigure(t, f).Picture, image.Pt(v.Dp(previewWidth), v.Dp(thumbnailHeight-2*previewInset)).Sub(borders)).Add(borders)
	}
	before := v.Dp(previewInset) + size.X + v.Dp(mediumGap)
	room := widest - before - v.Dp(crossWidth)
	label := v.label(fmt.Sprintf("%s · %d × %d", f.Name, f.Width, f.Height), smallText, v.text, unbounded)
	if !f.IsPicture() || label.Size.X > room {
		label = v.label(f.Name, smallText, v.text, max(1, room))
	}
	if showsPicture && room < v.Dp(leastNameWidth) {
		label = v.label("", smallText, v.text, unbounded)
		before -= v.Dp(mediumGap)
	}
	box := cutLeft(row, before+label.Size.X+v.Dp(crossWidth))
	cutLeft(row, v.Dp(smallGap))
	hovered := showsPicture && v.zone(target{kind: onThumbnail, tab: t, url: f.Path}, box, pointer.CursorPointer)
	v.panel(box, radius, v.raised, v.pictureBorder(hovered))
	v.write(label, box.Min.X+before, box)

	preview := rect(box.Min.X+v.Dp(previewInset), centred(box, size.Y), size.X, size.Y)
	if showsPicture {
		v.rounded(preview, v.Dp(chipRadius), v.border)
		if v.drawImage(imageKey{figure: pastedFigure(t, f)}, preview.Inset(v.line()), v.Dp(chipRadius)-v.line()) != nil {
			v.icon(closeIcon, centredIn(preview, image.Pt(v.Dp(iconSize), 0)).Min.X, box, v.problem)
		}
	} else {
		v.icon(fileIcon, preview.Min.X+v.Dp(previewInset), box, v.muted)
	}

	cross := cutRight(&box, v.Dp(crossWidth))
	onCross := v.zone(target{kind: onRemove, tab: t, index: i, url: f.Path}, cross, pointer.CursorPointer)
	v.icon(closeIcon, cross.Min.X+v.Dp(previewInset), cross, v.textInk(onCross))
}

func (v *View) enlargePasted(t *tabs.Tab, path string) {
	var figures []figure
	for _, f := range t.Files {
		if f.IsPicture() {
			figures = append(figures, pastedFigure(t, f))
		}
	}
	v.enlarge(figures, func(f figure) bool { return f.pasted.Path == path })
}

// removeFile checks the path, since a click may have begun before the list changed.
func (v *View) removeFile(t *tabs.Tab, i int, path string) {
	if i < len(t.Files) && t.Files[i].Path == path {
		pasted.Remove(v.model.RemoveFile(i, v.now))
	}
}

// erasesFile lets Backspace in a field with no text remove the last file.
func (v *View) erasesFile(t *tabs.Tab, e chord) bool {
	if e.name != key.NameDeleteBackward || len(t.Files) == 0 {
		return false
	}
	paused := v.now.Sub(v.pasting.lastBackspace) >= erasePause
	v.pasting.lastBackspace = v.now
	if last := len(t.Files) - 1; paused && t.Text == "" {
		v.removeFile(t, last, t.Files[last].Path)
		return true
	}
	return false
}
