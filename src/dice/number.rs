//! `Dice::number`, which draws an integer or a float of any type from a range, and the traits behind it.

use std::fmt::Debug;
use std::ops::{Bound, RangeBounds};

use super::bias::BiasedRng;
use super::{Dice, Drawable};

/// Any integer or float type.
pub trait Number: Drawable + Scalar {}

impl<T: Drawable + Scalar> Number for T {}

/// How one integer or float type is drawn. The trait is not exported, so no other crate can name or implement it.
pub trait Scalar: Copy + Debug + PartialOrd {
    /// `LEAST` and `MOST` are the values that stand for the missing ends of an unbounded range, such as `..`.
    const LEAST: Self;
    const MOST: Self;
    /// The upper end when any value of the type may be drawn. It is `MOST` for an integer, and NaN for a float,
    /// since NaN ranks above infinity.
    const TOP: Self = Self::MOST;

    fn next_above(self) -> Option<Self>;
    fn next_below(self) -> Option<Self>;

    /// Picks a number in `low..=high` for seeded dice, favouring the values that `bias` does.
    fn biased(bias: &mut BiasedRng, low: Self, high: Self) -> Self;
    /// The choices from which `follow` makes this number.
    fn choices(self) -> impl IntoIterator<Item = i128>;
    fn follow(dice: &mut Dice<'_>, low: Self, high: Self) -> Self;
}

impl Dice<'_> {
    /// A number of any integer or float type, in a range of any form. Panics if the range is empty.
    ///
    /// A seed favours small numbers, the range's ends, powers of two and of ten, patterns of bits, earlier
    /// numbers, and the neighbours of all those. An integer shrinks towards 0, positive first. A float shrinks
    /// towards fewer decimals, and then in the same way.
    #[track_caller]
    pub fn number<T: Number>(&mut self, range: impl RangeBounds<T>) -> T {
        let (low, high) = ends(range);
        self.inside(self.site(), |dice| dice.between(low, high))
    }

    pub(super) fn between<T: Scalar>(&mut self, low: T, high: T) -> T {
        self.plan(|bias| T::biased(bias, low, high).choices());
        T::follow(self, low, high)
    }
}

/// The least and the greatest number in `range`, both inclusive. Panics if the range is empty.
#[track_caller]
pub(super) fn ends<T: Scalar>(range: impl RangeBounds<T>) -> (T, T) {
    let (start, end) = (range.start_bound().cloned(), range.end_bound().cloned());
    let low = match start {
        Bound::Included(low) => Some(low),
        Bound::Excluded(below) => below.next_above(),
        Bound::Unbounded => Some(T::LEAST),
    };
    let high = match end {
        Bound::Included(high) => Some(high),
        Bound::Excluded(above) => above.next_below(),
        Bound::Unbounded => Some(T::MOST),
    };
    let Some((low, high)) = low.zip(high).filter(|(low, high)| low <= high) else {
        panic!("cannot roll in the empty range from {start:?} to {end:?}")
    };
    (low, high)
}

/// A primitive number type, described at run time, for a number within the bytes of an `Arbitrary` value.
/// `Arbitrary` reads such a number from `width` bytes, in little-endian order.
pub(crate) struct FieldType {
    pub width: usize,
    pub is_float: bool,
    /// Gives the `Debug` text of the number that has these bytes.
    pub show: fn(&[u8]) -> String,
    /// Gives the choices from which `draw` makes these bytes.
    pub choices: fn(&[u8]) -> Vec<i128>,
    pub draw: fn(&mut Dice<'_>) -> Vec<u8>,
    pub(super) biased: fn(&mut BiasedRng) -> Vec<u8>,
}

macro_rules! field_types {
    ($($type:ty: $is_float:literal),*) => {[$({
        fn read(bytes: &[u8]) -> $type {
            <$type>::from_le_bytes(bytes.try_into().expect("a field has its type's width"))
        }
        FieldType {
            width: size_of::<$type>(),
            is_float: $is_float,
            show: |bytes| format!("{:?}", read(bytes)),
            choices: |bytes| read(bytes).choices().into_iter().collect(),
            draw: |dice| dice.any::<$type>().to_le_bytes().into(),
            biased: |bias| <$type>::biased(bias, <$type>::LEAST, <$type>::TOP).to_le_bytes().into(),
        }
    }),*]};
}

/// The integer and float types of fixed width, widest first.
pub(crate) static FIELD_TYPES: [FieldType; 12] = field_types!(
    u128: false, i128: false, u64: false, i64: false, f64: true, u32: false, i32: false, f32: true,
    u16: false, i16: false, u8: false, i8: false
);
