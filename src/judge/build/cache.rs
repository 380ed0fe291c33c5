//! Builds that are kept from one run to the next, under a hash of all that went into them.
//!
//! The cache only saves time, so any error in using it is ignored.

use std::fs::{self, File, Permissions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use super::BuildError;
use crate::judge::process::PRIVATE;
use crate::text::folder_of;

/// A build that has not been used for this long is removed.
const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// Makes `product`, a file or a folder, by copying it from the cache, or else by calling `build` and storing the
/// result. `ingredients` returns the cache key, which is all that goes into the build. It returns `None` if some of
/// that is unknown, and the cache is then not used.
pub(super) fn cached<Ingredients: Hash>(
    ingredients: impl Fn() -> Option<Ingredients>,
    product: &Path,
    build: impl FnOnce() -> Result<(), BuildError>,
) -> Result<(), BuildError> {
    let entry_now = || {
        let (mut hasher, cache) = (DefaultHasher::new(), folder()?);
        ingredients()?.hash(&mut hasher);
        Some(cache.join(format!("{:016x}", hasher.finish())))
    };
    let Some(entry) = entry_now() else { return build() };
    if copy(&entry, product).is_ok() {
        _ = File::open(&entry).and_then(|entry| entry.set_modified(SystemTime::now()));
        return Ok(());
    }
    build()?;
    // The key is computed again, since the user may have saved a change to the source during the build.
    if entry_now().as_ref() == Some(&entry) {
        _ = store(product, &entry);
    }
    Ok(())
}

/// Returns the real path and modification time of `tool`, as found on `PATH`. They tell one version of it from
/// another without running it.
pub(super) fn identity(tool: &str) -> Option<(PathBuf, SystemTime)> {
    let path = env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(tool))
        .find(|it| it.is_file())?;
    Some((path.canonicalize().ok()?, path.metadata().and_then(|it| it.modified()).ok()?))
}

/// Returns the cache's folder, `gridproof/builds` under `XDG_CACHE_HOME` or `~/.cache`, and makes it if need be.
/// `None` if it cannot be closed to other users, since a build may be of a private source.
fn folder() -> Option<PathBuf> {
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|it| it.is_absolute());
    let ours = named.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("gridproof");
    let builds = ours.join("builds");
    fs::create_dir_all(&builds).ok()?;
    for folder in [&ours, &builds] {
        fs::set_permissions(folder, Permissions::from_mode(PRIVATE)).ok()?;
    }
    Some(builds)
}

/// Copies `product` into the cache as `entry`, by a rename so that the entry appears whole or not at all. Then
/// removes the entries that have not been used for `KEPT_FOR`.
fn store(product: &Path, entry: &Path) -> io::Result<()> {
    let cache = folder_of(entry);
    let draft = tempfile::tempdir_in(cache)?;
    copy(product, &draft.path().join("build"))?;
    fs::rename(draft.path().join("build"), entry)?;
    for other in fs::read_dir(cache)? {
        let other = other?;
        if other.metadata()?.modified()?.elapsed().is_ok_and(|unused| unused > KEPT_FOR) {
            fs::remove_file(other.path()).or_else(|_| fs::remove_dir_all(other.path()))?;
        }
    }
    Ok(())
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    if !from.is_dir() {
        return fs::copy(from, to).map(drop);
    }
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))?;
    }
    Ok(())
}
