//! Where a program finds its input, and where it puts its output.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use serde::{Deserialize, Serialize};

/// Where a program reads its input and writes its output.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) enum Streams {
    /// Stdin and stdout.
    #[default]
    Standard,
    /// Two files in the program's folder. Its stdin is empty, and its stdout is ignored.
    Files(FileNames),
    /// The input is both on stdin and in the input file. The output is the output file if the program writes one, or
    /// else its stdout.
    StandardOrFiles(FileNames),
    /// Pipes to another program, which runs under the supervisor whose process id is `partner`.
    Dialogue { stdin: PathBuf, stdout: PathBuf, partner: u32 },
}

/// The names of the input and output files that a problem's statement prescribes, such as `sum.in` and `sum.out`.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct FileNames {
    pub input: String,
    pub output: String,
}

impl FromStr for FileNames {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (input, output) = text.split_once(',').unwrap_or((text, ""));
        let (input, output) = (input.trim(), output.trim());
        let is_name = |name: &str| !["", ".", ".."].contains(&name) && !name.contains(['/', ',']);
        ensure!(
            is_name(input) && is_name(output) && input != output,
            "it must be two different names with no folder, such as sum.in,sum.out"
        );
        Ok(Self { input: input.to_owned(), output: output.to_owned() })
    }
}

impl Streams {
    /// Copies `input` to its named file in `folder`, if files are used. Returns the stdin and stdout to start the
    /// program with.
    pub(super) fn connect(&self, input: &File, folder: &Path) -> io::Result<(Stdio, Stdio)> {
        if let Some(names) = self.files() {
            // If the command mentions one of these names, it may be a link to the user's own file. Remove it, so that
            // nothing is written through the link.
            for name in [&names.input, &names.output] {
                _ = std::fs::remove_file(folder.join(name));
            }
            let (mut source, mut copy) = (input, File::create_new(folder.join(&names.input))?);
            io::copy(&mut source, &mut copy)?;
            io::Seek::rewind(&mut source)?;
        }
        Ok(match self {
            Self::Standard | Self::StandardOrFiles(_) => {
                (input.try_clone()?.into(), Stdio::piped())
            }
            Self::Files(_) => (Stdio::null(), Stdio::null()),
            Self::Dialogue { stdin, stdout, .. } => {
                (File::open(stdin)?.into(), File::options().write(true).open(stdout)?.into())
            }
        })
    }

    /// Returns the path of the output file in `folder`, if files are used and the program has made that one.
    pub(super) fn output_file(&self, folder: &Path) -> Option<PathBuf> {
        Some(folder.join(&self.files()?.output)).filter(|file| file.is_file())
    }

    pub fn files(&self) -> Option<&FileNames> {
        match self {
            Self::Files(names) | Self::StandardOrFiles(names) => Some(names),
            Self::Standard | Self::Dialogue { .. } => None,
        }
    }
}
