//! The checksums of a folder's files, as `sha256sum` writes them.
//!
//! They show that nothing has changed on the way, even where the change would leave a valid proof. They
//! prove nothing of the claim, since a forger can write them too.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::Path;

use sha2::{Digest, Sha256};

/// A line for each file.
pub(super) fn of(folder: &Path, names: &BTreeSet<&str>) -> io::Result<String> {
    let line = |name: &&str| {
        let mut sum = Sha256::new();
        io::copy(&mut File::open(folder.join(name))?, &mut sum)?;
        Ok(format!("{:x}  {name}\n", sum.finalize()))
    };
    names.iter().map(line).collect()
}
