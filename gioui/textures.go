package gioui

import (
	"hash/maphash"
	"image"
	"image/color"
	"image/draw"
	"math"

	"gioui.org/f32"
	"gioui.org/op"
	"gioui.org/op/clip"
	"gioui.org/op/paint"

	"github.com/ring-mcp/ring-mcp/internal/window/scene"
)

// longestTexture is the side, in pixels, that every desktop's graphics driver takes.
const longestTexture = 8192

// textures turns scenes into Gio's paint operations. It knows a picture by its
// pixels, so a line that moves, repeats or is set again is not uploaded again.
type textures struct {
	keys     cache[textureSource, textureKey]
	images   cache[textureKey, paint.ImageOp]
	uploaded int // bytes so far
}

// A textureSource is a part of a picture, or ink through a mask.
type textureSource struct {
	picture *image.RGBA
	mask    *image.Alpha
	ink     color.NRGBA
	part    image.Rectangle
}

type textureKey struct {
	hash       uint64
	size       image.Point
	background color.NRGBA
}

var textureSeed = maphash.MakeSeed()

func (t *textures) paint(ops *op.Ops, s *scene.Scene) {
	for _, it := range s.Items {
		if it.Picture == nil && it.Mask == nil {
			paint.FillShape(ops, it.Ink, clip.Rect(it.Visible).Op())
		} else {
			t.paintPicture(ops, it, s.Items[0].Ink)
		}
	}
	t.keys.endFrame()
	t.images.endFrame()
}

func (t *textures) paintPicture(ops *op.Ops, it scene.Item, background color.NRGBA) {
	source, place := sourceOf(it)
	key := t.keys.get(source, source.key)
	key.background = background
	texture := t.images.get(key, func() paint.ImageOp {
		t.uploaded += 4 * key.size.X * key.size.Y
		return paint.NewImageOp(forLinearLight(source.pixels(), background))
	})
	if place.Size() == key.size {
		texture.Filter = paint.FilterNearest // which needs no mipmaps
	}
	stretch := f32.Pt(float32(place.Dx())/float32(key.size.X), float32(place.Dy())/float32(key.size.Y))
	defer clip.Rect(it.Visible).Push(ops).Pop()
	defer op.Offset(place.Min).Push(ops).Pop()
	defer op.Affine(f32.AffineId().Scale(f32.Point{}, stretch)).Push(ops).Pop()
	texture.Add(ops)
	paint.PaintOp{}.Add(ops)
}

func sourceOf(it scene.Item) (source textureSource, place image.Rectangle) {
	if it.Mask != nil {
		return textureSource{mask: it.Mask, ink: it.Ink, part: it.Mask.Rect}, it.Place
	}
	whole := it.Picture.Rect
	if whole.Dx() > longestTexture && whole.Size() == it.Place.Size() { // a label that runs far out of the window
		return textureSource{picture: it.Picture, part: it.Visible.Add(whole.Min.Sub(it.Place.Min))}, it.Visible
	}
	return textureSource{picture: it.Picture, part: whole}, it.Place
}

func (s textureSource) pixels() *image.RGBA {
	if s.picture != nil && s.part == s.picture.Rect {
		return s.picture
	}
	pixels := image.NewRGBA(s.part)
	if s.picture != nil {
		draw.Draw(pixels, s.part, s.picture, s.part.Min, draw.Src)
	} else {
		draw.DrawMask(pixels, s.part, image.NewUniform(s.ink), image.Point{}, s.mask, s.part.Min, draw.Over)
	}
	return pixels
}

func (s textureSource) key() textureKey {
	return textureKey{hash: maphash.Bytes(textureSeed, s.pixels().Pix), size: s.part.Size()}
}

// forLinearLight prepares a picture's soft edges for Gio, which blends in linear
// light. Fonts are drawn for blending in sRGB, and dark text would look faded.
func forLinearLight(picture *image.RGBA, background color.NRGBA) *image.RGBA {
	if picture.Opaque() {
		return picture
	}
	adjusted := image.NewRGBA(picture.Rect)
	known := map[[4]byte][4]byte{}
	for i := 0; i < len(picture.Pix); i += 4 {
		pixel := [4]byte(picture.Pix[i:])
		if 0 < pixel[3] && pixel[3] < 255 {
			if _, ok := known[pixel]; !ok {
				known[pixel] = edgePixel(pixel, background)
			}
			pixel = known[pixel]
		}
		*(*[4]byte)(adjusted.Pix[i:]) = pixel
	}
	return adjusted
}

// edgePixel returns the premultiplied pixel that Gio blends to what sRGB blending
// makes of the given one: exactly on that background, and nearly on any other.
func edgePixel(pixel [4]byte, background color.NRGBA) (adjusted [4]byte) {
	blended := func(level byte, behind float64) float64 {
		return toLinear(float64(level)/255 + (1-float64(pixel[3])/255)*behind)
	}
	// How much shows through is fitted between the background and the far end of the greys.
	near := float64(background.G) / 255
	far, darkest := math.Round(1-near), min(pixel[0], pixel[1], pixel[2])
	through := math.Floor(255*(blended(darkest, far)-blended(darkest, near))/(far-toLinear(near))) / 255
	through = min(max(through, 0), 1)
	for i, level := range []byte{background.R, background.G, background.B} {
		behind := float64(level) / 255
		adjusted[i] = byte(math.Round(255 * toSRGB(min(max(blended(pixel[i], behind)-through*toLinear(behind), 0), 1))))
	}
	adjusted[3] = byte(math.Round(255 * (1 - through)))
	return adjusted
}

func toLinear(level float64) float64 {
	if level <= 0.04045 {
		return level / 12.92
	}
	return math.Pow((level+0.055)/1.055, 2.4)
}

func toSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return light * 12.92
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}
