//! The checksums of a folder's files, as `sha256sum` writes them.
//!
//! They show that nothing has changed on the way, even where the change would leave a valid proof. They
//! prove nothing of the claim, since a forger can write them too.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

/// A line for each file.
pub(super) fn of(folder: &Path, names: &BTreeSet<&str>) -> io::Result<String> {
    names.iter().map(|name| Ok(format!("{}  {name}\n", exact(&folder.join(name))?))).collect()
}

/// One line of a list of checksums.
pub(super) struct Entry<'a> {
    pub name: &'a str,
    sum: &'a str,
}

impl<'a> Entry<'a> {
    /// Reads `SUM  NAME`, or `SUM *NAME` as `sha256sum -b` writes it.
    pub fn read(line: &'a str) -> Option<Self> {
        let (sum, rest) = line.split_once(' ')?;
        let name = rest.strip_prefix([' ', '*'])?;
        Some(Self { name: name.strip_prefix("./").unwrap_or(name), sum })
    }

    /// Whether the file has this sum, or had it before git or an editor gave it Windows' line ends.
    pub fn holds_in(&self, folder: &Path) -> io::Result<bool> {
        let path = folder.join(self.name);
        Ok(self.sum == exact(&path)? || self.sum == without_carriage_returns(&path)?)
    }
}

fn exact(path: &Path) -> io::Result<String> {
    let mut sum = Sha256::new();
    io::copy(&mut File::open(path)?, &mut sum)?;
    Ok(format!("{:x}", sum.finalize()))
}

fn without_carriage_returns(path: &Path) -> io::Result<String> {
    let mut sum = UnixSum(Sha256::new());
    io::copy(&mut File::open(path)?, &mut sum)?;
    Ok(format!("{:x}", sum.0.finalize()))
}

/// Sums all that is written to it but carriage returns.
struct UnixSum(Sha256);

impl Write for UnixSum {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes.split(|&byte| byte == b'\r').for_each(|piece| self.0.update(piece));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
