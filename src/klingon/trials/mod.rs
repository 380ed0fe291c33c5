//! What puts cities on the bench: their cases, their engines, the audits and the planted bugs.

mod engines;
mod examples;
pub(super) mod generate;
pub(super) mod letters;
mod planted;
mod puzzle;
mod reading;
mod shrink;

pub use engines::check_local_search;
pub use generate::random;
pub use puzzle::Klingon;
pub use reading::Reading;
