//! Pictures. `board` and `city` describe one, in greys, and `svg`, `png` and `pdf` each write it.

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
pub(crate) enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    /// The format that a file's name asks for.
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
    pub fn picture(&self, format: Format) -> Vec<u8> {
        let drawing = match self {
            Self::Board(case, route) => board::draw(case, route.as_deref()),
            Self::City(case, solution) => city::draw(case, solution.as_ref()),
        };
        match format {
            Format::Svg => svg::write(&drawing).into_bytes(),
            Format::Png => png::write(&drawing),
            Format::Pdf => pdf::write(&drawing),
        }
    }
}
