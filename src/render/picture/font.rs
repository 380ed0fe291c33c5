//! Text as outlines from a font that is built in, so that no picture needs one to be installed.

use std::sync::LazyLock;

pub(super) use ttf_parser::GlyphId;
use ttf_parser::{Face, OutlineBuilder};

use super::drawing::{Point, Segment, between};

/// Font units per em. Outlines and offsets are in font units: multiply them by `size / UNITS` to get points.
pub(super) const UNITS: f32 = 2048.0;

static FACE: LazyLock<Face<'static>> =
    LazyLock::new(|| Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is valid"));

/// Returns the glyph of each character of `text`, with its advance width in font units.
fn advances(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let glyphs = text.chars().map(|character| FACE.glyph_index(character).unwrap_or_default());
    glyphs.map(|glyph| (glyph, FACE.glyph_hor_advance(glyph).unwrap_or(0).into()))
}

/// Returns the width of `text` in ems. Multiply it by the font size to get points.
pub(super) fn width(text: &str) -> f32 {
    advances(text).map(|(_, advance)| advance).sum::<f32>() / UNITS
}

/// Returns the visible glyphs of `text` (so no spaces), each with its offset from the left end in font units.
pub(super) fn layout(text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
    let place = |next: &mut f32, (glyph, advance): (GlyphId, f32)| {
        Some((glyph, std::mem::replace(next, *next + advance)))
    };
    advances(text).scan(0.0, place).filter(|&(glyph, _)| FACE.glyph_bounding_box(glyph).is_some())
}

/// A glyph's outline, with `y` downwards from the baseline.
pub(super) fn outline(glyph: GlyphId) -> Vec<Segment> {
    let mut pen = Pen { path: Vec::new(), at: [0.0; 2] };
    FACE.outline_glyph(glyph, &mut pen);
    pen.path
}

/// Collects a glyph's outline as a path, with `y` flipped to point downwards. `at` is the path's current end.
struct Pen {
    path: Vec<Segment>,
    at: Point,
}

impl Pen {
    fn go(&mut self, to: Point, segment: impl FnOnce(Point) -> Segment) {
        self.path.push(segment(to));
        self.at = to;
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.go([x, -y], Segment::Move);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.go([x, -y], Segment::Line);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let [first, second] =
            [self.at, [x, -y]].map(|end| between(end, [x1, -y1], 2.0 / 3.0).map(f32::round));
        self.go([x, -y], |end| Segment::Curve([first, second, end]));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.go([x, -y], |end| Segment::Curve([[x1, -y1], [x2, -y2], end]));
    }

    fn close(&mut self) {
        self.path.push(Segment::Close);
    }
}
