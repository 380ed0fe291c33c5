//! A drawing as PNG.

use std::collections::HashMap;

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};

use super::drawing::{Drawing, Grey, Segment, Shape, Text, WIDTH};
use super::font::{self, GlyphId, UNITS};

/// The pixels that the drawing's smallest detail (`Drawing::detail`) should span, as far as `ZOOM` allows.
const DETAIL_PIXELS: f32 = 24.0;
/// The least and the greatest scale of the image, in pixels per point.
const ZOOM: (f32, f32) = (2.0, 10.0);

pub(super) fn write(drawing: &Drawing) -> Vec<u8> {
    let zoom = (DETAIL_PIXELS / drawing.detail).ceil().clamp(ZOOM.0, ZOOM.1);
    let [width, height] = [WIDTH, drawing.height].map(|points| (points * zoom) as u32);
    let mut pixels = Pixmap::new(width, height).expect("a drawing is no larger than a page");
    pixels.fill(Color::WHITE);
    let page = Transform::from_scale(zoom, zoom);
    let glyphs: HashMap<GlyphId, Option<Path>> =
        drawing.glyphs().into_iter().map(|glyph| (glyph, path(&font::outline(glyph)))).collect();
    let fill = |pixels: &mut Pixmap, path: &Option<Path>, grey: Grey, transform: Transform| {
        path.iter().for_each(|path| {
            pixels.fill_path(path, &paint(grey), FillRule::Winding, transform, None)
        });
    };
    for shape in &drawing.shapes {
        match *shape {
            Shape::Fill(ref segments, grey) => fill(&mut pixels, &path(segments), grey, page),
            Shape::Stroke(ref segments, grey, width) => {
                let pen = Stroke {
                    width,
                    line_cap: LineCap::Round,
                    line_join: LineJoin::Round,
                    ..Stroke::default()
                };
                path(segments)
                    .iter()
                    .for_each(|path| pixels.stroke_path(path, &paint(grey), &pen, page, None));
            }
            Shape::Text(Text { ref words, at: [x, y], size, grey }) => {
                let line = page.pre_translate(x, y).pre_scale(size / UNITS, size / UNITS);
                for (glyph, offset) in font::layout(words) {
                    fill(&mut pixels, &glyphs[&glyph], grey, line.pre_translate(offset, 0.0));
                }
            }
        }
    }
    let (greys, mut bytes): (Vec<u8>, Vec<u8>) =
        (pixels.pixels().iter().map(|pixel| pixel.red()).collect(), Vec::new());
    let written = png::Encoder::new(&mut bytes, width, height)
        .write_header()
        .and_then(|mut file| file.write_image_data(&greys));
    written.expect("there is one grey for each pixel");
    bytes
}

fn paint(grey: Grey) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(grey, grey, grey, u8::MAX);
    paint
}

fn path(segments: &[Segment]) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in segments {
        match *segment {
            Segment::Move([x, y]) => path.move_to(x, y),
            Segment::Line([x, y]) => path.line_to(x, y),
            Segment::Curve([[x1, y1], [x2, y2], [x, y]]) => path.cubic_to(x1, y1, x2, y2, x, y),
            Segment::Close => path.close(),
        }
    }
    path.finish()
}
