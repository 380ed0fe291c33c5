//! The folder that a program runs in. It is empty, as on a judge, so that the program neither reads nor
//! overwrites a `task.inp` or `task.out` of the user's. What its command names is still within reach.

use std::ffi::{OsStr, OsString};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{self, Component, Path, PathBuf};
use std::{env, fs, io};

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::{Invocation, Run, private_folder};

/// The characters, besides whitespace, that may set a file's name apart within a longer argument, such as
/// `--data=big.txt` or a line for a shell.
const SEPARATORS: &str = "=:,;|&<>()'\"`";
/// The endings of the names of a contest's input and output files. Such files are not brought into the run's folder,
/// since a program must not find the user's.
const CONTEST_FILES: [&str; 6] = [".in", ".inp", ".out", ".ans", "input.txt", "output.txt"];
/// The extensions of scripts that look for their modules beside their real file, and so are linked and not copied.
const SCRIPTS: [&str; 4] = [".py", ".js", ".pl", ".rb"];
/// The phrases with which programs say on stderr that a file is missing.
const NOT_FOUND: [&str; 3] = ["No such file", "not found", "could not find"];

/// Makes an empty folder for `call` to run in, and adjusts the search paths and arguments of `call` so that they still
/// work from there. The folder is deleted when the result is dropped.
pub(super) fn move_into(call: &mut Invocation) -> Result<TempDir> {
    let folder = private_folder()?;
    // Java looks in the current folder unless it is told otherwise, and so does `python -m`.
    let runs_a_module = call.command.iter().any(|word| word == "-m");
    for (name, usual) in
        [("PATH", None), ("CLASSPATH", Some(".")), ("PYTHONPATH", runs_a_module.then_some("."))]
    {
        let folders = env::var_os(name).or(usual.map(OsString::from));
        call.variables
            .extend(folders.and_then(|folders| Some((name.into(), absolute_list(&folders)?))));
    }
    for word in &mut call.command {
        keep_in_reach(word, folder.path()).context("cannot prepare the folder for a run")?;
    }
    Ok(folder)
}

/// A list of folders to search, such as `PATH`, with each made absolute.
fn absolute_list(folders: &OsStr) -> Option<OsString> {
    let here = env::current_dir().ok()?;
    env::join_paths(env::split_paths(folders).map(|folder| here.join(folder))).ok()
}

/// Makes sure that the files named by `word`, one word of a command, can be found from `folder`. A word that is
/// plainly a path, such as `./mine` or `mine.py`, is made absolute. Any other may be mere text, so each file that it
/// names is copied or linked into `folder`, and only its names that begin with `../` are made absolute.
fn keep_in_reach(word: &mut OsString, folder: &Path) -> io::Result<()> {
    let text = word.to_string_lossy().into_owned();
    if text.contains(['/', '.']) && Path::new(word).exists() {
        *word = path::absolute(&word)?.into();
        return Ok(());
    }
    names_in(&text)
        .chain([&*text])
        .filter_map(own_entry)
        .try_for_each(|entry| bring(entry, folder))?;
    let is_outside = |name: &str| name.starts_with("../") && Path::new(name).exists();
    if names_in(&text).any(is_outside) {
        let here = env::current_dir()?;
        let fitted = |piece: &str| match piece.trim_end_matches(is_separator) {
            name if is_outside(name) => format!("{}/{piece}", here.display()),
            _ => piece.to_owned(),
        };
        *word = text.split_inclusive(is_separator).map(fitted).collect::<String>().into();
    }
    Ok(())
}

/// Makes `entry`, a file or folder in the user's folder, available in `folder`. Programs, scripts and folders are
/// linked, and a contest's input and output files are left out. Other regular files are copied, so that the user's
/// own cannot be overwritten.
fn bring(entry: &Path, folder: &Path) -> io::Result<()> {
    let (place, name) = (folder.join(entry), entry.to_string_lossy());
    let is_executable_or_folder = entry.metadata()?.permissions().mode() & 0o111 != 0;
    let is_contest_file = CONTEST_FILES.iter().any(|ending| name.ends_with(ending));
    if place.exists() || is_contest_file && !is_executable_or_folder {
        Ok(())
    } else if is_executable_or_folder
        || !entry.is_file()
        || SCRIPTS.iter().any(|it| name.ends_with(it))
    {
        symlink(path::absolute(entry)?, place)
    } else {
        fs::copy(entry, place).map(drop)
    }
}

/// Returns a file of the user's folder that `run` has reported on stderr as not found, if there is one. The program
/// has then probably failed only because it ran in an empty folder.
pub(crate) fn missed_file(run: &Run) -> Option<PathBuf> {
    let complaints =
        run.stderr_end.lines().filter(|line| NOT_FOUND.iter().any(|it| line.contains(it)));
    let entries = complaints.flat_map(names_in).filter_map(own_entry);
    entries.last().map(Path::to_owned)
}

fn is_separator(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(character)
}

fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_separator)
}

/// Returns the first component of a relative `path`, if it exists in the current folder: `data` for `./data/big.txt`.
fn own_entry(path: &str) -> Option<&Path> {
    match Path::new(path).components().find(|part| *part != Component::CurDir)? {
        Component::Normal(name) => Some(Path::new(name)).filter(|entry| entry.exists()),
        _ => None,
    }
}
