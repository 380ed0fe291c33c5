//! A drawing as a PDF of one A4 page.

use miniz_oxide::deflate::compress_to_vec_zlib;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, TextStr};

use super::drawing::{Drawing, Grey, Segment, Shape, Text, WIDTH};
use super::font::{self, GlyphId, UNITS};

const PAGE: [f32; 2] = [595.0, 842.0];
const TOP_MARGIN: f32 = 30.0;

pub(super) fn write(drawing: &Drawing) -> Vec<u8> {
    let [catalog, pages, page, content, info] = [1, 2, 3, 4, 5].map(Ref::new);
    let glyph_ref = |glyph: GlyphId| Ref::new(6 + i32::from(glyph.0));
    let (mut pdf, glyphs) = (Pdf::new(), drawing.glyphs());
    pdf.catalog(catalog).pages(pages);
    pdf.document_info(info).title(TextStr(drawing.title));
    pdf.pages(pages).kids([page]).count(1);

    let mut page = pdf.page(page);
    page.parent(pages).media_box(Rect::new(0.0, 0.0, PAGE[0], PAGE[1])).contents(content);
    let mut resources = page.resources();
    let mut forms = resources.x_objects();
    for &glyph in &glyphs {
        forms.pair(Name(name(glyph).as_bytes()), glyph_ref(glyph));
    }
    forms.finish();
    resources.finish();
    page.finish();

    for &glyph in &glyphs {
        let mut outline = Content::new();
        trace(&mut outline, &font::outline(glyph)).fill_nonzero();
        let bounds = Rect::new(-UNITS, -2.0 * UNITS, 3.0 * UNITS, UNITS);
        pdf.form_xobject(glyph_ref(glyph), &outline.finish()).bbox(bounds);
    }
    pdf.stream(content, &compress_to_vec_zlib(&paint(drawing), 6)).filter(Filter::FlateDecode);
    pdf.finish()
}

fn name(glyph: GlyphId) -> String {
    format!("G{}", glyph.0)
}

fn paint(drawing: &Drawing) -> Vec<u8> {
    let (mut page, shade) = (Content::new(), |grey: Grey| f32::from(grey) / 255.0);
    page.transform([1.0, 0.0, 0.0, -1.0, (PAGE[0] - WIDTH) / 2.0, PAGE[1] - TOP_MARGIN]);
    page.set_line_cap(LineCapStyle::RoundCap).set_line_join(LineJoinStyle::RoundJoin);
    for shape in &drawing.shapes {
        match *shape {
            Shape::Fill(ref path, grey) => {
                _ = trace(page.set_fill_gray(shade(grey)), path).fill_nonzero()
            }
            Shape::Stroke(ref path, grey, width) => {
                trace(page.set_stroke_gray(shade(grey)).set_line_width(width), path).stroke();
            }
            Shape::Text(Text { ref words, at: [x, y], size, grey }) => {
                page.set_fill_gray(shade(grey));
                for (glyph, offset) in font::layout(words) {
                    let scale = size / UNITS;
                    page.save_state().transform([scale, 0.0, 0.0, scale, x + offset * scale, y]);
                    page.x_object(Name(name(glyph).as_bytes())).restore_state();
                }
            }
        }
    }
    page.finish().into_vec()
}

fn trace<'a>(content: &'a mut Content, path: &[Segment]) -> &'a mut Content {
    path.iter().fold(content, |content, segment| match *segment {
        Segment::Move([x, y]) => content.move_to(x, y),
        Segment::Line([x, y]) => content.line_to(x, y),
        Segment::Curve([[x1, y1], [x2, y2], [x, y]]) => content.cubic_to(x1, y1, x2, y2, x, y),
        Segment::Close => content.close_path(),
    })
}
