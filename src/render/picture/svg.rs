//! A drawing as SVG.

use super::drawing::{Drawing, Point, Segment, Shape, Text, WIDTH};
use super::font::{self, UNITS};
use crate::text::xml;

pub(super) fn write(drawing: &Drawing) -> String {
    let (title, height) = (drawing.title, drawing.height.ceil());
    let mut lines = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="{WIDTH}pt" height="{height}pt" viewBox="0 0 {WIDTH} {height}" stroke-linecap="round" stroke-linejoin="round">"#
        ),
        format!("<title>{title}</title>"),
        r##"<rect width="100%" height="100%" fill="#fff"/>"##.to_owned(),
    ];
    let glyph = |glyph: font::GlyphId| {
        format!(r#"<path id="g{}" d="{}"/>"#, glyph.0, data(&font::outline(glyph)))
    };
    lines.push(format!(
        "<defs>{}</defs>",
        drawing.glyphs().into_iter().map(glyph).collect::<String>()
    ));
    lines.extend(drawing.shapes.iter().map(element));
    lines.join("\n") + "\n</svg>\n"
}

fn element(shape: &Shape) -> String {
    let colour = |grey: &u8| format!("#{}", format!("{grey:02x}").repeat(3));
    match shape {
        Shape::Fill(path, grey) => format!(r#"<path fill="{}" d="{}"/>"#, colour(grey), data(path)),
        Shape::Stroke(path, grey, width) => {
            format!(
                r#"<path fill="none" stroke="{}" stroke-width="{width:.2}" d="{}"/>"#,
                colour(grey),
                data(path)
            )
        }
        Shape::Text(Text { words, at, size, grey }) => {
            let stamp = |(glyph, x): (font::GlyphId, f32)| {
                format!(r##"<use xlink:href="#g{}" x="{x}"/>"##, glyph.0)
            };
            let (stamps, place) = (font::layout(words).map(stamp).collect::<String>(), point(*at));
            let (words, fill, scale) = (xml(words), colour(grey), size / UNITS);
            format!(
                r#"<g aria-label="{words}" fill="{fill}" transform="translate({place}) scale({scale:.6})">{stamps}</g>"#
            )
        }
    }
}

fn point(point: Point) -> String {
    let [x, y] = point.map(|number| (number * 100.0).round() / 100.0);
    format!("{x} {y}")
}

fn data(path: &[Segment]) -> String {
    let command = |segment: &Segment| match *segment {
        Segment::Move(to) => format!("M{}", point(to)),
        Segment::Line(to) => format!("L{}", point(to)),
        Segment::Curve(points) => format!("C{}", points.map(point).join(" ")),
        Segment::Close => "Z".to_owned(),
    };
    path.iter().map(command).collect()
}
