//! Shrinks the numbers that `Arbitrary` has read from bytes.
//!
//! Lower bytes are not a simpler number: the least positive float is 5e-324, and 256 has a lower first
//! byte than 1. Nothing says which bytes make which number, but the case's text shows it. Bytes are a
//! *field* of some type if a telltale value that is put there turns up in the text. The fields are then
//! shrunk as if `any` had drawn them.

use std::iter::repeat_n;

use super::choices::Shrinker;
use crate::puzzle::choices::{Choice, Origin};
use crate::puzzle::{Dice, FIELD_TYPES, FieldType};

/// Any number of these bytes shows differently as unsigned, as signed and as a float, with no exponent.
const TELLTALE: u8 = 0xC1;
const WIDEST: usize = size_of::<u128>();

struct Field {
    kind: &'static FieldType,
    /// Of its bytes among the choices.
    places: Vec<usize>,
}

pub(super) fn lower(shrinker: &Shrinker<'_>) {
    if !shrinker.best.iter().any(|choice| choice.is_byte) {
        return;
    }
    let Some(text) = shrinker.text_of(&shrinker.best) else { return };
    let base = padded(shrinker, &text);
    let fields = find(shrinker, &base, &text);

    let draw = |dice: &mut Dice<'_>| -> Vec<u8> {
        fields.iter().flat_map(|field| (field.kind.draw)(dice)).collect()
    };
    let values = fields.iter().flat_map(|Field { kind, places }| {
        (kind.choices)(&places.iter().map(|&place| base[place].offset as u8).collect::<Vec<_>>())
    });
    let (_, numbers) = Dice::recorded(&Origin::Values(values.collect()), draw);
    let redraw = |edited: &[Choice]| {
        let (bytes, made) = Dice::recorded(&Origin::Edited(edited.into()), draw);
        let places = fields.iter().flat_map(|field| &field.places);
        let (case, _) = (shrinker.redraw)(&with_bytes(&base, places.zip(bytes)))?;
        Some((case, made))
    };
    shrinker.of_other_choices(numbers, &redraw).run();
}

/// The choices, with zeros after each run of bytes where those change nothing. A number that the bytes
/// ran out in the middle of is then whole again.
fn padded(shrinker: &Shrinker<'_>, text: &str) -> Vec<Choice> {
    let mut base = shrinker.best.clone();
    // From the back, so that the places before stay as they are. A run's count comes just before it.
    for count in (0..base.len()).rev() {
        if base[count].is_byte || !base.get(count + 1).is_some_and(|next| next.is_byte) {
            continue;
        }
        let run = base[count + 1..].iter().take_while(|choice| choice.is_byte).count();
        let (mut longer, end) = (base.clone(), count + 1 + run);
        longer[count].offset += WIDEST as i128 - 1;
        longer.splice(end..end, repeat_n(Choice { offset: 0, ..base[end - 1] }, WIDEST - 1));
        if shrinker.text_of(&longer).is_some_and(|same| same == text) {
            base = longer;
        }
    }
    base
}

/// From the first byte on, the widest field that begins at each.
fn find(shrinker: &Shrinker<'_>, base: &[Choice], text: &str) -> Vec<Field> {
    let bytes: Vec<usize> = (0..base.len()).filter(|&place| base[place].is_byte).collect();
    let field_at = |bytes: &[usize]| {
        FIELD_TYPES.chunk_by(|one, next| one.width == next.width).find_map(|kinds| {
            let (width, places) = (kinds[0].width, bytes.get(..kinds[0].width)?);
            let telltale = vec![TELLTALE; width];
            let told = shrinker.text_of(&with_bytes(base, places.iter().zip(telltale.clone())))?;
            let turns_up = |kind: &&FieldType| {
                let shown = (kind.show)(&telltale);
                told.matches(&shown).count() > text.matches(&shown).count()
            };
            Some(Field { kind: kinds.iter().find(turns_up)?, places: places.into() })
        })
    };
    let (mut fields, mut first) = (Vec::new(), 0);
    while first < bytes.len() {
        let field = field_at(&bytes[first..]);
        first += field.as_ref().map_or(1, |field| field.places.len());
        fields.extend(field);
    }
    fields
}

fn with_bytes<'a>(base: &[Choice], bytes: impl Iterator<Item = (&'a usize, u8)>) -> Vec<Choice> {
    let mut edited = base.to_vec();
    bytes.for_each(|(&place, byte)| edited[place].offset = byte.into());
    edited
}
