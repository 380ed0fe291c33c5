//! A picture as paths and text, in points from the top left.

use std::collections::BTreeSet;

use super::font::{self, GlyphId};
use super::geometry::{Point, Segment};

/// From 0 for black to 255 for white.
pub(super) type Grey = u8;

pub(super) const BLACK: Grey = 0;
pub(super) const WHITE: Grey = 255;

/// With its margins, a drawing fits on A4 and on US Letter.
pub(super) const WIDTH: f32 = 540.0;
const MARGIN: f32 = 20.0;
pub(super) const INNER: f32 = WIDTH - 2.0 * MARGIN;

pub(super) enum Shape {
    Fill(Vec<Segment>, Grey),
    /// A line of some width, with round ends and corners.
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

/// Shapes in the order in which they are painted, on white. It grows downwards.
pub(super) struct Drawing {
    pub title: &'static str,
    pub height: f32,
    pub shapes: Vec<Shape>,
    /// The side of the smallest thing that must be seen.
    pub detail: f32,
}

impl Drawing {
    pub fn new(title: &'static str) -> Self {
        let mut drawing = Self { title, height: 2.0 * MARGIN, shapes: Vec::new(), detail: WIDTH };
        drawing.paragraph(title, 18.0);
        drawing
    }

    /// Makes room at the bottom, and gives the top left corner of an area centred there.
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
