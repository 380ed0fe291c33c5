//! Cases as text and as pictures.

pub(crate) mod text;
