//! Files that are written whole or not at all.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

/// Writes a file whole or not at all. An existing file is an error unless `replace` is set.
pub(crate) fn write_whole(path: &Path, bytes: &[u8], replace: bool) -> io::Result<()> {
    // The temporary file is created with `File`, not with `tempfile`'s private mode, so that it gets the user's
    // usual permissions.
    let create = |draft: &Path| File::create_new(draft);
    let draft = tempfile::Builder::new().make_in(folder_of(path), create)?;
    draft.as_file().write_all(bytes)?;
    draft.as_file().sync_all()?;
    if replace { draft.persist(path) } else { draft.persist_noclobber(path) }?;
    Ok(())
}

/// Writes `files`, each a relative path and its text, into `folder`: all of them or none. Creates `folder` if
/// it is missing, and fails if it already has an entry with one of their names.
pub(crate) fn write_folder(folder: &Path, files: &[(String, String)]) -> io::Result<()> {
    write_folder_with(folder, &mut |draft| {
        files.iter().try_for_each(|(name, text)| {
            let path = draft.join(name);
            fs::create_dir_all(folder_of(&path))?;
            fs::write(path, text)
        })
    })
}

/// Like [`write_folder`], but `fill` writes the files. It is given a temporary folder, whose entries are then
/// moved into `folder`.
///
/// The temporary folder is inside `folder`, not beside it, since `folder` may be a symbolic link or the current
/// folder, or have a read-only parent.
pub(crate) fn write_folder_with(
    folder: &Path,
    fill: &mut dyn FnMut(&Path) -> io::Result<()>,
) -> io::Result<()> {
    let is_new = !folder.exists();
    if is_new {
        fs::create_dir(folder)?;
    }
    let written = tempfile::tempdir_in(folder).and_then(|draft| {
        fill(draft.path())?;
        let names = fs::read_dir(draft.path())?.map(|entry| Ok(entry?.file_name()));
        let names: Vec<_> = names.collect::<io::Result<_>>()?;
        if names.iter().any(|name| folder.join(name).symlink_metadata().is_ok()) {
            return Err(io::ErrorKind::DirectoryNotEmpty.into());
        }
        move_entries(&names, draft.path(), folder)
    });
    if written.is_err() && is_new {
        _ = fs::remove_dir(folder);
    }
    written
}

/// Moves the entries with these `names` from the folder `from` to the folder `to`. If one cannot be moved, those before
/// it are moved back.
fn move_entries(names: &[OsString], from: &Path, to: &Path) -> io::Result<()> {
    for (index, name) in names.iter().enumerate() {
        fs::rename(from.join(name), to.join(name)).inspect_err(|_| {
            for moved in &names[..index] {
                _ = fs::rename(to.join(moved), from.join(moved));
            }
        })?;
    }
    Ok(())
}

/// Fails unless a file could be created in `folder` or, if that does not exist yet, in its nearest existing
/// ancestor. It leaves nothing behind.
pub(crate) fn check_creatable(folder: &Path) -> io::Result<()> {
    let nearest = folder.ancestors().find(|path| path.symlink_metadata().is_ok());
    tempfile::tempfile_in(nearest.unwrap_or(Path::new("."))).map(drop)
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_that_fails_midway_leaves_nothing_in_the_folder() {
        let [from, to] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(from.path().join("present"), "").unwrap();
        let names = ["present", "missing"].map(OsString::from);
        assert!(move_entries(&names, from.path(), to.path()).is_err());
        assert_eq!(fs::read_dir(to.path()).unwrap().count(), 0);
    }
}
