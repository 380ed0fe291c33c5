//! Saving a page, and sending it to the printer.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;

use crate::cli::output::write_file;
use crate::render::Figure;
use crate::render::picture::PictureFormat;

/// Saves `figure` in the current folder as `klingon-N.pdf`, with the lowest unused `N`, and returns the path.
pub(super) fn save(figure: &Figure<'_>) -> Result<PathBuf> {
    let mut names = (1_u64..).map(|number| PathBuf::from(format!("klingon-{number}.pdf")));
    let path = names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default();
    write_file(&path, &figure.picture(PictureFormat::Pdf), false)?;
    Ok(path)
}

pub(super) fn has_printer() -> bool {
    env::split_paths(&env::var_os("PATH").unwrap_or_default())
        .any(|folder| folder.join("lp").is_file())
}

/// Sends the file at `path` to the printer with `lp`. Returns a message for the user that says whether that
/// worked.
pub(super) fn send(path: &Path) -> String {
    match Command::new("lp").arg(path).stdin(Stdio::null()).output() {
        Ok(output) if output.status.success() => format!("Sent {} to the printer.", path.display()),
        Ok(output) => format!("lp failed: {}", String::from_utf8_lossy(&output.stderr).trim()),
        Err(error) => format!("Cannot run lp: {error}"),
    }
}
