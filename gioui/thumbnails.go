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

// thumbnails show the files that were pasted into a tab's reply.
type thumbnails struct {
	*canvas
	tab *tabs.Tab
}

// rows leaves more room where a file is known only by its name.
func (c thumbnails) rows() int {
	needsName := c.tab.Plain || slices.ContainsFunc(c.tab.Files, func(f ring.File) bool { return !f.IsPicture() })
	perRow := 4
	if needsName {
		perRow = 3
	}
	return (len(c.tab.Files) + perRow - 1) / perRow
}

// height is what a reply's files add to its field.
func (c thumbnails) height() int {
	if len(c.tab.Files) == 0 {
		return 0
	}
	return c.rows()*(c.Dp(thumbnailHeight)+c.Dp(smallGap)) + c.Dp(thumbnailsInset-smallGap)
}

func pastedFigure(t *tabs.Tab, f ring.File) figure {
	return figure{Picture: content.Picture{Size: image.Pt(f.Width, f.Height), Caption: f.Name}, tab: t, pasted: f}
}

func (c thumbnails) draw(area image.Rectangle) {
	if len(c.tab.Files) == 0 {
		return
	}
	area = narrowed(area, c.Dp(thumbnailsInset))
	perRow := (len(c.tab.Files) + c.rows() - 1) / c.rows()
	widest := (area.Dx()+c.Dp(smallGap))/perRow - c.Dp(smallGap)
	var row image.Rectangle
	for i := range c.tab.Files {
		if i%perRow == 0 {
			row = cutTop(&area, c.Dp(thumbnailHeight))
			cutTop(&area, c.Dp(smallGap))
		}
		c.drawOne(i, &row, widest)
	}
}

// drawOne takes one, and the gap after it, off the left of row.
func (c thumbnails) drawOne(i int, row *image.Rectangle, widest int) {
	f := c.tab.Files[i]
	showsPicture := f.IsPicture() && !c.tab.Plain
	size := image.Pt(c.Dp(iconSize+previewInset), c.Dp(iconSize)) // of the preview
	if showsPicture {
		borders := image.Pt(2*c.line(), 2*c.line())
		size = c.documentStyle(0).Fitted(pastedFigure(c.tab, f).Picture, image.Pt(c.Dp(previewWidth), c.Dp(thumbnailHeight-2*previewInset)).Sub(borders)).Add(borders)
	}
	before := c.Dp(previewInset) + size.X + c.Dp(mediumGap)
	room := widest - before - c.Dp(crossWidth)
	label := c.label(fmt.Sprintf("%s · %d × %d", f.Name, f.Width, f.Height), smallText, c.text, unbounded)
	if !f.IsPicture() || label.Size.X > room {
		label = c.label(f.Name, smallText, c.text, max(1, room))
	}
	if showsPicture && room < c.Dp(leastNameWidth) {
		label = c.label("", smallText, c.text, unbounded)
		before -= c.Dp(mediumGap)
	}
	box := cutLeft(row, before+label.Size.X+c.Dp(crossWidth))
	cutLeft(row, c.Dp(smallGap))
	hovered := showsPicture && c.zone(target{kind: onThumbnail, tab: c.tab, url: f.Path}, box, pointer.CursorPointer)
	c.panel(box, radius, c.raised, c.pictureBorder(hovered))
	c.write(label, box.Min.X+before, box)

	preview := rect(box.Min.X+c.Dp(previewInset), centred(box, size.Y), size.X, size.Y)
	if showsPicture {
		c.rounded(preview, c.Dp(chipRadius), c.border)
		if c.drawImage(imageKey{figure: pastedFigure(c.tab, f)}, preview.Inset(c.line()), c.Dp(chipRadius)-c.line()) != nil {
			c.icon(closeIcon, centredIn(preview, image.Pt(c.Dp(iconSize), 0)).Min.X, box, c.problem)
		}
	} else {
		c.icon(fileIcon, preview.Min.X+c.Dp(previewInset), box, c.muted)
	}

	cross := cutRight(&box, c.Dp(crossWidth))
	onCross := c.zone(target{kind: onRemove, tab: c.tab, index: i, url: f.Path}, cross, pointer.CursorPointer)
	c.icon(closeIcon, cross.Min.X+c.Dp(previewInset), cross, c.textInk(onCross))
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
