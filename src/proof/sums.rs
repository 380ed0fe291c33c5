//! The checksums of a folder's files, as `sha256sum` writes them.
//!
//! They show that no file has changed since it was written, even where the change would leave a valid proof.
//! They prove nothing about the claim, since anyone who edits a file can rewrite its checksum too.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

/// Returns the text of the checksum file: a line `SUM  NAME` for each of the files `names` in `folder`.
pub(super) fn of(folder: &Path, names: &BTreeSet<&str>) -> io::Result<String> {
    names.iter().map(|name| Ok(format!("{}  {name}\n", exact(&folder.join(name))?))).collect()
}

/// One line of a list of checksums.
pub(super) struct ChecksumEntry<'a> {
    pub name: &'a str,
    sum: &'a str,
}

impl<'a> ChecksumEntry<'a> {
    /// Reads `SUM  NAME`, or `SUM *NAME` as `sha256sum -b` writes it.
    pub fn read(line: &'a str) -> Option<Self> {
        let (sum, rest) = line.split_once(' ')?;
        let name = rest.strip_prefix([' ', '*'])?;
        Some(Self { name: name.rsplit('/').next()?, sum })
    }

    /// Whether this entry's file in `folder` matches its checksum, either as it is or with all its line ends
    /// made `\n` or `\r\n`. Git or an editor may have converted them.
    pub fn holds_in(&self, folder: &Path) -> io::Result<bool> {
        let path = folder.join(self.name);
        let is_listed = |sum: &String| self.sum.eq_ignore_ascii_case(sum);
        Ok(is_listed(&exact(&path)?) || with_each_line_end(&path)?.iter().any(is_listed))
    }
}

fn exact(path: &Path) -> io::Result<String> {
    let mut sum = Sha256::new();
    io::copy(&mut File::open(path)?, &mut sum)?;
    Ok(format!("{:x}", sum.finalize()))
}

fn with_each_line_end(path: &Path) -> io::Result<[String; 2]> {
    let mut sums = LineEndSums::default();
    io::copy(&mut File::open(path)?, &mut sums)?;
    Ok([sums.unix, sums.windows].map(|sum| format!("{:x}", sum.finalize())))
}

/// A writer that computes two SHA-256 sums of its input: one with every line end as `\n`, and one with every
/// line end as `\r\n`.
#[derive(Default)]
struct LineEndSums {
    unix: Sha256,
    windows: Sha256,
}

impl Write for LineEndSums {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split(|&byte| byte == b'\r') {
            self.unix.update(piece);
            self.windows
                .update(piece.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]));
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
