//! Builds that are kept from one run to the next, under a hash of all that went into them.
//!
//! The cache only saves time, so any trouble with it is passed over.

use std::fs::{self, File, Permissions};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, io};

use super::Unbuilt;
use crate::judge::process::PRIVATE;
use crate::text::folder_of;

/// A build that has not been used for this long is removed.
const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);

/// Makes a file or a folder by `build`, unless the same ingredients have made it before. With none, they
/// are not all known.
pub(super) fn cached<Ingredients: Hash>(
    ingredients: impl Fn() -> Option<Ingredients>,
    product: &Path,
    build: impl FnOnce() -> Result<(), Unbuilt>,
) -> Result<(), Unbuilt> {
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
    // A source may have been saved while it was being built.
    if entry_now().as_ref() == Some(&entry) {
        _ = store(product, &entry);
    }
    Ok(())
}

/// Where a tool is and when it was installed, which tells one version from another without running it.
pub(super) fn identity(tool: &str) -> Option<(PathBuf, SystemTime)> {
    let path = env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(tool))
        .find(|it| it.is_file())?;
    Some((path.canonicalize().ok()?, path.metadata().and_then(|it| it.modified()).ok()?))
}

/// `None` if it cannot be made the user's alone, since a build may be of a private source.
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

/// An entry appears whole or not at all.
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
