//! Shrinks the numbers that `Arbitrary` has read from bytes.
//!
//! Lower bytes are not a simpler number: the least positive float is 5e-324, and 256 has a lower first
//! byte than 1. Nothing says which bytes make which number, but the case's text shows it. Bytes are a
//! *field* of some type if a telltale value that is put there turns up in the text. The fields are then
//! shrunk as if `any` had drawn them.

use std::iter::repeat_n;

use super::choices::{Fails, Search};
use crate::dice::{Choice, Dice, FIELD_TYPES, FieldType, Origin};
use crate::engine::Cancelled;

/// Any number of these bytes shows differently as unsigned, as signed and as a float, with no exponent.
const TELLTALE: u8 = 0xC1;
const WIDEST: usize = size_of::<u128>();

/// Gives the text of the case that an edit of the choices makes.
type TextOf<'a> = &'a dyn Fn(&[Choice]) -> Option<String>;

struct Field {
    kind: &'static FieldType,
    /// Of its bytes among the choices.
    places: Vec<usize>,
}

pub(super) fn lower(
    choices: Vec<Choice>,
    fails: Fails<'_>,
    text_of: TextOf<'_>,
    is_over: Cancelled<'_>,
) {
    if !choices.iter().any(|choice| choice.is_byte) {
        return;
    }
    let Some(text) = text_of(&choices) else { return };
    let base = padded(choices, text_of, &text);
    let fields = find(text_of, &base, &text);

    let draw = |dice: &mut Dice<'_>| -> Vec<u8> {
        fields.iter().flat_map(|field| (field.kind.draw)(dice)).collect()
    };
    let values = fields.iter().flat_map(|Field { kind, places }| {
        (kind.choices)(&places.iter().map(|&place| base[place].offset as u8).collect::<Vec<_>>())
    });
    let (_, numbers) = Dice::recorded(&Origin::Values(values.collect()), draw);
    let numbers_fail = |edited: &[Choice], is_wanted: &dyn Fn(&[Choice]) -> bool| {
        let (bytes, made) = Dice::recorded(&Origin::Edited(edited.into()), draw);
        let places = fields.iter().flat_map(|field| &field.places);
        fails(&with_bytes(&base, places.zip(bytes)), &|_| is_wanted(&made))?;
        Some(made)
    };
    Search::new(numbers, &numbers_fail, is_over).run();
}

/// The choices, with zeros after each run of bytes where those change nothing. A number that the bytes
/// ran out in the middle of is then whole again.
fn padded(mut base: Vec<Choice>, text_of: TextOf<'_>, text: &str) -> Vec<Choice> {
    // From the back, so that the places before stay as they are. A run's count comes just before it.
    for count in (0..base.len()).rev() {
        if base[count].is_byte || !base.get(count + 1).is_some_and(|next| next.is_byte) {
            continue;
        }
        let run = base[count + 1..].iter().take_while(|choice| choice.is_byte).count();
        let (mut longer, end) = (base.clone(), count + 1 + run);
        longer[count].offset += WIDEST as i128 - 1;
        longer.splice(end..end, repeat_n(Choice { offset: 0, ..base[end - 1] }, WIDEST - 1));
        if text_of(&longer).is_some_and(|same| same == text) {
            base = longer;
        }
    }
    base
}

/// From the first byte on, the widest field that begins at each.
fn find(text_of: TextOf<'_>, base: &[Choice], text: &str) -> Vec<Field> {
    let bytes: Vec<usize> = (0..base.len()).filter(|&place| base[place].is_byte).collect();
    let field_at = |bytes: &[usize]| {
        FIELD_TYPES.chunk_by(|one, next| one.width == next.width).find_map(|kinds| {
            let (width, places) = (kinds[0].width, bytes.get(..kinds[0].width)?);
            let telltale = vec![TELLTALE; width];
            let told = text_of(&with_bytes(base, places.iter().zip(telltale.clone())))?;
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
