//! Shrinks the numbers that `Arbitrary` has read from bytes.
//!
//! Lowering bytes does not make the number that they encode simpler: the least positive float is 5e-324, and 256
//! has a lower first byte than 1. Nothing records which bytes make which number, but the case's text shows it. Some
//! bytes are a *field* of a numeric type if, when they are overwritten with a telltale pattern, that type's value
//! for the pattern turns up in the text. The fields are then shrunk as numbers, as if `Dice::any` had drawn them.

use std::iter::repeat_n;

use super::choices::{ChoiceSearch, Fails};
use crate::dice::{Choice, Dice, FIELD_TYPES, FieldType, Origin};
use crate::engine::Cancelled;

/// The byte that is written over a suspected field. Repeated to any width, it prints differently as an unsigned
/// integer, as a signed integer and as a float, and the float has no exponent.
const TELLTALE: u8 = 0xC1;
/// The width of the widest field, in bytes.
const WIDEST: usize = size_of::<u128>();

/// A callback that returns the text of the case that edited choices make. `None` means that there is no such case or
/// text, or that the time is up.
type TextOf<'a> = &'a dyn Fn(&[Choice]) -> Option<String>;

/// Some bytes among the choices that `Arbitrary` reads as one number, of the type `kind`.
struct NumberField {
    kind: &'static FieldType,
    /// The indices, in the list of choices, of the field's bytes.
    places: Vec<usize>,
}

/// Finds the numeric fields among the bytes in `choices`, and shrinks them with a search of their own. It returns
/// nothing, since `fails` keeps each smaller failure.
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
    let values = fields.iter().flat_map(|NumberField { kind, places }| {
        (kind.choices)(&places.iter().map(|&place| base[place].offset as u8).collect::<Vec<_>>())
    });
    let (_, numbers) = Dice::recorded(&Origin::Values(values.collect()), draw);
    let numbers_fail = |edited: &[Choice], is_wanted: &dyn Fn(&[Choice]) -> bool| {
        let (bytes, made) = Dice::recorded(&Origin::Edited(edited.into()), draw);
        let places = fields.iter().flat_map(|field| &field.places);
        fails(&with_bytes(&base, places.zip(bytes)), &|_| is_wanted(&made))?;
        Some(made)
    };
    ChoiceSearch::new(numbers, &numbers_fail, is_over).run();
}

/// Returns `base` with `WIDEST - 1` zero bytes added to each run of bytes, wherever that leaves the case's `text`
/// unchanged. If a run ended in the middle of a number, all of that number's bytes are then among the choices.
fn padded(mut base: Vec<Choice>, text_of: TextOf<'_>, text: &str) -> Vec<Choice> {
    // Go backwards, so that an insertion moves no index still to be visited. The choice just before a run of bytes
    // is the run's length.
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

/// Returns the fields among the bytes of `base`, whose case prints as `text`. It scans from the first byte, takes
/// the widest field that begins there, and goes on after it. A byte that begins no field is skipped.
fn find(text_of: TextOf<'_>, base: &[Choice], text: &str) -> Vec<NumberField> {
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
            Some(NumberField { kind: kinds.iter().find(turns_up)?, places: places.into() })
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

/// Returns a copy of `base` with each `(place, byte)` of `bytes` put in.
fn with_bytes<'a>(base: &[Choice], bytes: impl Iterator<Item = (&'a usize, u8)>) -> Vec<Choice> {
    let mut edited = base.to_vec();
    bytes.for_each(|(&place, byte)| edited[place].offset = byte.into());
    edited
}
