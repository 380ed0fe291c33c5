//! What puts cities on the bench: their cases, their engines, the audits and the planted bugs.

pub(super) mod draft;
mod engines;
mod examples;
mod forger;
mod generate;
pub(super) mod letters;
mod planted;
mod puzzle;
mod reading;
mod shapes;
mod shrink;

pub(crate) use engines::check_forgeries;
pub use engines::check_local_search;
pub use generate::random;
pub use puzzle::Klingon;
pub use reading::Reading;
