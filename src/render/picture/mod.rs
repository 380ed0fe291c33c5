//! Greyscale pictures of cases, as SVG, PNG or PDF files.
//!
//! Read `drawing` first: it is a list of shapes, in no particular file format. `board` and `city` each build a
//! drawing of one puzzle, and `svg`, `png` and `pdf` each write a drawing in one format. `font` gives the
//! outlines of text.

mod board;
mod city;
mod drawing;
mod font;
mod pdf;
mod png;
mod svg;

use std::path::Path;

use super::Figure;

#[derive(Clone, Copy)]
pub(crate) enum PictureFormat {
    Svg,
    Png,
    Pdf,
}

impl PictureFormat {
    /// Returns the format that the extension of `path` names, in upper or lower case, or `None` if it names
    /// none.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "svg" => Some(Self::Svg),
            "png" => Some(Self::Png),
            "pdf" => Some(Self::Pdf),
            _ => None,
        }
    }
}

impl Figure<'_> {
    /// The bytes of a picture file.
    pub fn picture(&self, format: PictureFormat) -> Vec<u8> {
        let drawing = match self {
            Self::Board(case, route) => board::draw(case, route.as_deref()),
            Self::City(case, solution) => city::draw(case, solution.as_ref()),
        };
        match format {
            PictureFormat::Svg => svg::write(&drawing).into_bytes(),
            PictureFormat::Png => png::write(&drawing),
            PictureFormat::Pdf => pdf::write(&drawing),
        }
    }
}
