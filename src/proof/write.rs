//! Writes a proof's folder, whole or not at all.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use super::{CLAIM, Claim, FORMAT, SUMS, sums};
use crate::grid::Cell;
use crate::text;

/// A proof folder that is being written, at a temporary path. It records the files' names, for their checksums.
pub(crate) struct FolderWriter<'a> {
    path: &'a Path,
    names: BTreeSet<&'static str>,
}

/// Writes a proof in `folder`, whole or not at all: the claim, the files that `fill` adds, and the checksums of
/// all those.
pub(crate) fn write(
    folder: &Path,
    Claim { puzzle, answer, evidence }: &Claim,
    fill: &dyn Fn(&mut FolderWriter<'_>) -> io::Result<()>,
) -> io::Result<()> {
    fs::create_dir_all(text::folder_of(folder))?;
    text::write_folder_with(folder, &mut |path| {
        let mut draft = FolderWriter { path, names: BTreeSet::new() };
        let claim =
            format!("format: {FORMAT}\npuzzle: {puzzle}\nanswer: {answer}\nevidence: {evidence}\n");
        draft.text(CLAIM, &claim)?;
        fill(&mut draft)?;
        fs::write(path.join(SUMS), sums::of(path, &draft.names)?)
    })
}

impl FolderWriter<'_> {
    pub fn file(
        &mut self,
        name: &'static str,
        write: &mut dyn FnMut(&mut BufWriter<File>) -> io::Result<()>,
    ) -> io::Result<()> {
        self.names.insert(name);
        let mut out = BufWriter::new(File::create_new(self.path.join(name))?);
        write(&mut out)?;
        out.flush()
    }

    pub fn text(&mut self, name: &'static str, text: &str) -> io::Result<()> {
        self.file(name, &mut |out| out.write_all(text.as_bytes()))
    }

    /// Writes the file `name` with one line for each of `lists`, such as `0,0 0,1 1,1`.
    pub fn cells(&mut self, name: &'static str, lists: &[Vec<Cell>]) -> io::Result<()> {
        self.file(name, &mut |out| {
            for cells in lists {
                for (index, Cell { row, col }) in cells.iter().enumerate() {
                    write!(out, "{}{row},{col}", if index > 0 { " " } else { "" })?;
                }
                writeln!(out)?;
            }
            Ok(())
        })
    }
}
