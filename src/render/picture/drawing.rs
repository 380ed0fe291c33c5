//! A picture as paths and text, in no particular file format. Coordinates are in points (1/72 inch) from the
//! top left.

use std::collections::BTreeSet;

use super::font::{self, GlyphId};

/// From 0 for black to 255 for white.
pub(super) type Grey = u8;

pub(super) const BLACK: Grey = 0;
pub(super) const WHITE: Grey = 255;

/// The width of every drawing in points, margins included. It fits on A4 and on US Letter.
pub(super) const WIDTH: f32 = 540.0;
const MARGIN: f32 = 20.0;
pub(super) const INNER: f32 = WIDTH - 2.0 * MARGIN;

pub(super) enum Shape {
    Fill(Vec<Segment>, Grey),
    /// A line along a path, with its grey and its width in points. Its ends and corners are round.
    Stroke(Vec<Segment>, Grey, f32),
    Text(Text),
}

pub(super) struct Text {
    pub words: String,
    /// The left end of the baseline.
    pub at: Point,
    pub size: f32,
    pub grey: Grey,
}

/// A picture: shapes in the order in which they are painted, on white. Its width is fixed, and `height` grows
/// as content is added at the bottom.
pub(super) struct Drawing {
    pub title: &'static str,
    pub height: f32,
    pub shapes: Vec<Shape>,
    /// The size, in points, of the smallest thing that must be legible, such as a city's cell. It sets the
    /// resolution of a PNG.
    pub detail: f32,
}

impl Drawing {
    pub fn new(title: &'static str) -> Self {
        let mut drawing = Self { title, height: 2.0 * MARGIN, shapes: Vec::new(), detail: WIDTH };
        drawing.paragraph(title, 18.0);
        drawing
    }

    /// Extends the drawing downwards by `height`. Returns the top left corner of a `width` by `height` area
    /// that is centred in the new space.
    pub fn reserve(&mut self, [width, height]: Point) -> Point {
        self.height += height;
        [(WIDTH - width) / 2.0, self.height - height - MARGIN]
    }

    /// Adds text at the bottom, in as many lines as it needs.
    pub fn paragraph(&mut self, text: &str, size: f32) {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if font::width(&format!("{line} {word}")) * size <= INNER => {
                    *line += &format!(" {word}")
                }
                _ => lines.push(word.to_owned()),
            }
        }
        for words in lines {
            let [left, top] = self.reserve([INNER, 1.4 * size]);
            self.shapes.push(Shape::Text(Text {
                words,
                at: [left, top + size],
                size,
                grey: BLACK,
            }));
        }
    }

    /// Adds text that is centred on a point.
    pub fn label(&mut self, words: &str, [x, y]: Point, size: f32, grey: Grey) {
        let at = [x - font::width(words) * size / 2.0, y + 0.365 * size];
        self.shapes.push(Shape::Text(Text { words: words.to_owned(), at, size, grey }));
    }

    pub fn fill(&mut self, path: Vec<Segment>, grey: Grey) {
        self.shapes.extend((!path.is_empty()).then_some(Shape::Fill(path, grey)));
    }

    pub fn stroke(&mut self, path: Vec<Segment>, grey: Grey, width: f32) {
        self.shapes.extend((!path.is_empty()).then_some(Shape::Stroke(path, grey, width)));
    }

    /// Every glyph that the text needs.
    pub fn glyphs(&self) -> BTreeSet<GlyphId> {
        let words = self.shapes.iter().filter_map(|shape| match shape {
            Shape::Text(text) => Some(text.words.as_str()),
            _ => None,
        });
        words.flat_map(font::layout).map(|(glyph, _)| glyph).collect()
    }
}

/// A position `[x, y]`, with `y` downwards, or a size `[width, height]`.
pub(super) type Point = [f32; 2];

#[derive(Clone, Copy)]
pub(super) enum Segment {
    Move(Point),
    Line(Point),
    /// A cubic Bézier curve: its two control points, then its end.
    Curve([Point; 3]),
    Close,
}

pub(super) fn polyline(points: impl IntoIterator<Item = Point>) -> Vec<Segment> {
    let segment = |(index, point): (usize, Point)| {
        if index == 0 { Segment::Move(point) } else { Segment::Line(point) }
    };
    points.into_iter().enumerate().map(segment).collect()
}

pub(super) fn rectangle([x, y]: Point, [width, height]: Point) -> Vec<Segment> {
    let mut path = polyline([[x, y], [x + width, y], [x + width, y + height], [x, y + height]]);
    path.push(Segment::Close);
    path
}

/// Returns a very short line at a point. Stroked with round ends, it is a disc whose diameter is the stroke's
/// width.
pub(super) fn dot([x, y]: Point) -> Vec<Segment> {
    polyline([[x, y], [x + 0.01, y]])
}

/// Returns a triangle, `length` points long, that has its point at `tip` and points away from `from`.
pub(super) fn arrowhead(from: Point, tip @ [x, y]: Point, length: f32) -> Vec<Segment> {
    let scale = length / distance(from, tip);
    let [dx, dy] = [(from[0] - x) * scale, (from[1] - y) * scale];
    polyline([
        tip,
        [x + dx - 0.45 * dy, y + dy + 0.45 * dx],
        [x + dx + 0.45 * dy, y + dy - 0.45 * dx],
    ])
}

pub(super) fn distance(from: Point, to: Point) -> f32 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// Interpolates linearly: returns `from + (to - from) * share`.
pub(super) fn between(from: Point, to: Point, share: f32) -> Point {
    [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

/// Returns the grid lines, border included, of `rows` by `cols` square cells that are `side` points wide. The
/// first argument is the grid's top left corner.
pub(super) fn lattice([left, top]: Point, rows: usize, cols: usize, side: f32) -> Vec<Segment> {
    let (x, y) = (|col: usize| left + col as f32 * side, |row: usize| top + row as f32 * side);
    let across = (0..=rows).flat_map(|row| polyline([[left, y(row)], [x(cols), y(row)]]));
    across.chain((0..=cols).flat_map(|col| polyline([[x(col), top], [x(col), y(rows)]]))).collect()
}
