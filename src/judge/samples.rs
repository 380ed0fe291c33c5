//! The samples of a problem's statement: `NAME.in`, with its answer in `NAME.ans` or `NAME.out`.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::text;

/// The extensions of a sample's answer file, in order of preference. Where a sample has both files, the `.out` is
/// likely what the user's own program printed.
const ANSWER_ENDINGS: [&str; 2] = ["ans", "out"];

pub(crate) struct SampleTest {
    /// The path of the input file, `NAME.in`.
    pub path: PathBuf,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// Reads the samples in `folder`, in the order of their file names. It is an error if there are none.
pub(crate) fn read(folder: &Path) -> Result<Vec<SampleTest>> {
    let listing =
        fs::read_dir(folder).and_then(|files| files.map(|file| Ok(file?.path())).collect());
    let mut paths: Vec<PathBuf> =
        listing.with_context(|| format!("cannot read the folder {}", folder.display()))?;
    // A hidden file, such as the `._1.in` of a Mac's archive, is no sample.
    let is_hidden =
        |path: &Path| path.file_name().is_some_and(|it| it.as_encoded_bytes().starts_with(b"."));
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "in") && !is_hidden(path));
    paths.sort();
    ensure!(!paths.is_empty(), "{} has no samples, such as 1.in with 1.out", folder.display());
    let sample = |path: PathBuf| {
        let answer = ANSWER_ENDINGS.iter().map(|it| path.with_extension(it)).find(|it| it.exists());
        let answer = answer.as_deref().map(read_clean).transpose()?;
        Ok(SampleTest { input: read_clean(&path)?, answer, path })
    };
    paths.into_iter().map(sample).collect()
}

/// Reads a sample's file, and ends every line with `\n`, the last included, as a judge would. The file may lack that,
/// since samples are pasted from a web page into an editor.
fn read_clean(path: &Path) -> Result<Vec<u8>> {
    let text = File::open(path).and_then(text::read);
    let text = text.with_context(|| format!("cannot read {}", path.display()))?;
    Ok(text.lines().flat_map(|line| [line, "\n"]).collect::<String>().into())
}
