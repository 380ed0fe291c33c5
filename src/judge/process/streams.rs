//! Where a program finds its input, and where it puts its output.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::str::FromStr;

use anyhow::{Error, Result, ensure};
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) enum Streams {
    /// Stdin and stdout.
    #[default]
    Standard,
    /// Two files in the program's folder. Its stdin is empty, and its stdout is ignored.
    Files(FileNames),
    /// Whichever of those two ways the program takes.
    StandardOrFiles(FileNames),
    /// Pipes to another program, which runs under the supervisor whose process id is `partner`.
    Dialogue { stdin: PathBuf, stdout: PathBuf, partner: u32 },
}

/// The files that a statement names, such as `sum.in` and `sum.out`.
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
    /// Puts the input where the program will look for it, and gives the program's stdin and stdout.
    pub(super) fn connect(&self, input: &File, folder: &Path) -> io::Result<(Stdio, Stdio)> {
        if let Some(names) = self.files() {
            // A name that the command mentions may be a link to the user's own file.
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

    /// The output file, if there is to be one and the program has made it.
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
