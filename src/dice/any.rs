//! `Dice::any`, which draws values of Rust's standard types, so that the user need write no generator for them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::{BuildHasher, Hash};

use super::bias::LONGEST;
use super::number::Scalar;
use super::{Dice, source};

/// A type that [`Dice::any`] can draw. Implement it for a type of your own, and `any` can draw lists of that type
/// too.
pub trait Drawable: Sized {
    /// Draws a value. It must depend on the dice alone.
    fn draw(dice: &mut Dice<'_>) -> Self;
}

impl Dice<'_> {
    /// Any integer, float, `bool`, `char` or `String`. Or, of those, an `Option`, `Result`, `Box`, array, tuple,
    /// `Vec`, `VecDeque`, map or set.
    ///
    /// Numbers are drawn as by [`number`](Self::number), with NaN among the floats. Strings are words,
    /// numbers, keywords, pieces of syntax and awkward Unicode. Strings and lists are at most 512 long, and
    /// in most cases short.
    #[track_caller]
    pub fn any<T: Drawable>(&mut self) -> T {
        self.inside(self.site(), T::draw)
    }
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Drawable for $type {
            fn draw(dice: &mut Dice<'_>) -> Self {
                let fuzzed = dice.fuzzed(|left| Self::from_le_bytes(source::array(left)), Self::choices);
                fuzzed.unwrap_or_else(|| dice.between(Self::LEAST, Self::TOP))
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
        let is_some = dice.choose(0, 1, |bias| bias.is_some().into()) == 1;
        is_some.then(|| dice.any())
    }
}

impl<T: Drawable> Drawable for Vec<T> {
    fn draw(dice: &mut Dice<'_>) -> Self {
        if let Some(length) = dice.fuzzed(|left| source::length(left, LONGEST), |it| [it as i128]) {
            return (0..length).map(|_| T::draw(dice)).collect();
        }
        dice.plan(|bias| [bias.length() as i128]);
        dice.list(0..=LONGEST, |dice| dice.any())
    }
}

impl Drawable for () {
    fn draw(_: &mut Dice<'_>) {}
}

impl<T: Drawable, E: Drawable> Drawable for Result<T, E> {
    fn draw(dice: &mut Dice<'_>) -> Self {
        if dice.one_in(3) { Err(dice.any()) } else { Ok(dice.any()) }
    }
}

impl<T: Drawable> Drawable for Box<T> {
    fn draw(dice: &mut Dice<'_>) -> Self {
        Self::new(T::draw(dice))
    }
}

/// Implements `Drawable` for `$collection`, by drawing a `Vec` of `$item` and collecting it.
macro_rules! collection {
    ($collection:ty, $item:ty, $($parameters:tt)*) => {
        impl<$($parameters)*> Drawable for $collection {
            fn draw(dice: &mut Dice<'_>) -> Self {
                Vec::<$item>::draw(dice).into_iter().collect()
            }
        }
    };
}

collection!(BTreeSet<T>, T, T: Drawable + Ord);
collection!(BTreeMap<K, V>, (K, V), K: Drawable + Ord, V: Drawable);
collection!(HashSet<T, S>, T, T: Drawable + Eq + Hash, S: BuildHasher + Default);
collection!(HashMap<K, V, S>, (K, V), K: Drawable + Eq + Hash, V: Drawable, S: BuildHasher + Default);

impl<T: Drawable> Drawable for VecDeque<T> {
    /// Pushes some of the items at the front, so that the deque wraps round its ring buffer, as a deque in use does.
    fn draw(dice: &mut Dice<'_>) -> Self {
        let mut front: Vec<T> = dice.any();
        let mut deque = Self::with_capacity(front.len());
        deque.extend(front.drain(dice.roll(..=front.len())..));
        front.into_iter().rev().for_each(|item| deque.push_front(item));
        deque
    }
}

impl<T: Drawable, const LENGTH: usize> Drawable for [T; LENGTH] {
    fn draw(dice: &mut Dice<'_>) -> Self {
        std::array::from_fn(|_| dice.any())
    }
}

/// Implements `Drawable` for the tuple of the given type parameters, and by recursion for each shorter tuple.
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
