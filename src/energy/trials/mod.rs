//! What puts Energy on the bench: its cases, its engines, their audits and its planted bugs.

mod audit;
mod examples;
mod forger;
mod freeze;
pub(super) mod generate;
pub(super) mod jump;
mod planted;
mod puzzle;
mod reading;
pub(super) mod shapes;
mod shrink;

pub use audit::check_walls;
pub(crate) use forger::check_forgeries;
pub use generate::random;
pub use puzzle::Energy;
pub use reading::Reading;
