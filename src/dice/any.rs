//! Values of Rust's own types, with no generator written.

use super::Dice;
use super::aim::LONGEST;
use super::number::Scalar;

/// A type that [`Dice::any`] can draw. Implement it for your own, and `any` draws lists of those too.
pub trait Drawable: Sized {
    /// Draws a value. It must depend on the dice alone.
    fn draw(dice: &mut Dice<'_>) -> Self;
}

impl Dice<'_> {
    /// Any integer, float, `bool`, `char` or `String`, or an `Option`, `Vec`, array or tuple of them.
    ///
    /// Numbers are drawn as by [`number`](Self::number), with NaN among the floats. A string is mostly
    /// words, and has some characters of several bytes, or whose case changes their length. Strings
    /// and lists are mostly short, and at most 512 long.
    #[track_caller]
    pub fn any<T: Drawable>(&mut self) -> T {
        self.inside(self.site(), T::draw)
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Drawable for $type {
            fn draw(dice: &mut Dice<'_>) -> Self {
                dice.between(Self::LEAST, Self::TOP)
            }
        }
    )*};
}

numbers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize, f32, f64);

impl Drawable for bool {
    fn draw(dice: &mut Dice<'_>) -> Self {
        dice.one_in(2)
    }
}

impl<T: Drawable> Drawable for Option<T> {
    fn draw(dice: &mut Dice<'_>) -> Self {
        let is_some = dice.choose(0, 1, |aim| aim.is_some().into()) == 1;
        is_some.then(|| dice.any())
    }
}

impl<T: Drawable> Drawable for Vec<T> {
    fn draw(dice: &mut Dice<'_>) -> Self {
        dice.plan(|aim| [aim.length() as i128]);
        dice.list(0..=LONGEST, |dice| dice.any())
    }
}

impl<T: Drawable, const LENGTH: usize> Drawable for [T; LENGTH] {
    fn draw(dice: &mut Dice<'_>) -> Self {
        std::array::from_fn(|_| dice.any())
    }
}

/// For a tuple of these types, and for each shorter one.
macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Drawable, $($rest: Drawable),*> Drawable for ($first, $($rest),*) {
            fn draw(dice: &mut Dice<'_>) -> Self {
                let mut tags = 0..;
                let mut tag = || tags.next().unwrap_or_default();
                (dice.inside(tag(), $first::draw), $(dice.inside(tag(), $rest::draw)),*)
            }
        }
        tuples!($($rest)*);
    };
}

tuples!(A B C D E F G H I J K L);
