//! The folder that `--proof` writes in.

use std::io;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::cli::interrupt;
use crate::{proof, text};

pub(super) struct ProofFolder<'a>(&'a Path);

impl<'a> ProofFolder<'a> {
    /// Checks the `--proof` folder before any work is done, and returns `None` if the flag was not given.
    ///
    /// Fails unless the count of `cases` is 1, files can be created in `folder`, and no proof file is there
    /// already. `noun` is what the error calls a case, such as "city".
    pub fn new(folder: Option<&'a Path>, cases: usize, noun: &str) -> Result<Option<Self>> {
        let Some(folder) = folder else { return Ok(None) };
        ensure!(cases == 1, "--proof takes one {noun}, but the input holds {cases}");
        for path in proof::FILES.map(|name| folder.join(name)) {
            let name = path.display();
            ensure!(path.symlink_metadata().is_err(), "{name} exists; name another folder");
        }
        text::check_creatable(folder).with_context(|| Self(folder).failure())?;
        Ok(Some(Self(folder)))
    }

    pub fn write(&self, write: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
        // A signal must not just end the process, which would leave the half-written temporary folder behind.
        interrupt::catch_all();
        write(self.0).with_context(|| self.failure())
    }

    fn failure(&self) -> String {
        format!("cannot write in {}", self.0.display())
    }
}
