//! Files that are written whole or not at all.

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
        names.iter().try_for_each(|name| fs::rename(draft.path().join(name), folder.join(name)))
    });
    if written.is_err() && is_new {
        _ = fs::remove_dir(folder);
    }
    written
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
