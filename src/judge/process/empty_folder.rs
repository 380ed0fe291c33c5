//! The folder that a program runs in. It is empty, as on a judge, so that the program neither reads nor
//! overwrites a `task.inp` or `task.out` of the user's. What its command names is still within reach.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::symlink;
use std::path::{self, Component, Path};
use std::{env, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::Call;
use super::private_folder;

/// What may stand beside a file's name in a longer word, such as `--data=big.txt` or a line for a shell.
const SEPARATORS: &str = "=:,;|&<>()'\"";

/// Makes an empty folder, and fits the call to it. The folder goes when it is dropped.
pub(super) fn move_into(call: &mut Call) -> Result<TempDir> {
    let folder = private_folder()?;
    for word in &mut call.command {
        keep_in_reach(word, folder.path()).context("cannot prepare the folder for a run")?;
    }
    // Java looks for classes in the current folder, unless it is told otherwise.
    if call.command.first().is_some_and(|it| it == "java") && env::var_os("CLASSPATH").is_none() {
        let here = env::current_dir().context("cannot find the current folder")?;
        call.variables.push(("CLASSPATH".into(), here.into()));
    }
    Ok(folder)
}

/// A word that is plainly a path, such as `./mine` or `mine.py`, is made absolute. Any other may be mere
/// text, so it stays as it is, and each file that it names is linked into the folder.
fn keep_in_reach(word: &mut OsString, folder: &Path) -> io::Result<()> {
    let text = word.to_string_lossy();
    if text.contains(['/', '.']) && Path::new(word).exists() {
        *word = path::absolute(&word)?.into();
        return Ok(());
    }
    let names = text.split(|c: char| c.is_whitespace() || SEPARATORS.contains(c));
    for name in names.chain([&*text]).filter_map(first_name) {
        let link = folder.join(name);
        if Path::new(name).exists() && !link.exists() {
            symlink(path::absolute(name)?, link)?;
        }
    }
    Ok(())
}

/// The entry of the current folder that a relative path begins with.
fn first_name(path: &str) -> Option<&OsStr> {
    match Path::new(path).components().find(|part| *part != Component::CurDir)? {
        Component::Normal(name) => Some(name),
        _ => None,
    }
}
