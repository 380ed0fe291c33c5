//! The flags that settle how a file is read.

use crate::energy::Limits;
use crate::klingon::Header;

#[derive(clap::Args, Clone, Copy)]
pub(super) struct Form {
    /// Energy: allow 20,000 a side and 100 patches
    #[arg(long)]
    large: bool,
    /// Cities: the first line is `R C`
    #[arg(long, conflicts_with = "no_header")]
    header: bool,
    /// Cities: the first line is a row
    #[arg(long)]
    no_header: bool,
}

impl Form {
    /// The flags that were given.
    #[cfg(target_os = "linux")]
    pub fn flags(self) -> impl Iterator<Item = &'static str> {
        let flags =
            [(self.large, "--large"), (self.header, "--header"), (self.no_header, "--no-header")];
        flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag))
    }

    pub fn limits(self) -> Limits {
        if self.large { Limits::Large } else { Limits::Contest }
    }

    pub fn header(self) -> Header {
        match self {
            Self { header: true, .. } => Header::Present,
            Self { no_header: true, .. } => Header::Absent,
            _ => Header::Detect,
        }
    }
}
