//! Printing that survives a closed pipe, and that keeps control codes off the terminal.

use std::collections::BTreeMap;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::grid::Cell;
use crate::render::ScreenSpace;
use crate::text;

/// Prints a formatted line on stdout, with control codes escaped. If the write fails, the calling function
/// returns the error, as with `?`.
macro_rules! say {
    ($($format:tt)*) => { $crate::cli::output::write(&$crate::cli::output::printable(&format!($($format)*)))? };
}

/// Prints a formatted line of progress, or a warning, on stderr.
macro_rules! note {
    ($($format:tt)*) => { $crate::cli::output::write_note(&format!($($format)*)) };
}

/// Writes `line` to stdout. A broken pipe is not an error: the command still runs to its end, so that its
/// findings are saved and its exit status is correct.
pub(super) fn write(line: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match writeln!(stdout, "{line}").and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write the output"),
    }
}

pub(super) fn write_note(line: &str) {
    // There is nowhere left to report a failure to write to stderr.
    _ = writeln!(io::stderr(), "{}", printable(line));
}

/// Whether stdout is a terminal whose user has not turned colour off.
pub(super) fn has_colour() -> bool {
    console::colors_enabled()
}

/// Returns the terminal space that results may fill, or `None` if stdout is not a terminal. That is the window
/// less two rows, for the typed command and the next prompt.
pub(super) fn window() -> Option<ScreenSpace> {
    let (rows, cols) = io::stdout().is_terminal().then(|| console::Term::stdout().size())?;
    Some(ScreenSpace { rows: rows.into(), cols: cols.into() }.less(2))
}

/// The text with control codes escaped, apart from line ends and tabs.
pub(super) fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\n' | '\t' => shown.push(character),
            control if control.is_control() => shown.extend(control.escape_unicode()),
            _ => shown.push(character),
        }
    }
    shown
}

/// Quotes `word` for a POSIX shell if it needs that, for commands that are printed to be pasted.
pub(super) fn shell_word(word: &str) -> String {
    let quoted = shlex::Quoter::new().allow_nul(true).quote(word);
    quoted.expect("only a nul can be refused").into_owned()
}

/// Quotes `path` for a printed shell command. A path that starts with `-` gets `./` in front, so that it is not
/// taken for a flag.
pub(super) fn shell_path(path: &Path) -> String {
    let path = path.to_string_lossy();
    shell_word(&if path.starts_with('-') { format!("./{path}") } else { path.into_owned() })
}

/// A count with commas between thousands.
pub(super) fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

/// Formats `rows` as a table. The first `text_columns` columns are left-aligned, and the rest right-aligned.
pub(super) fn table(rows: &[Vec<String>], text_columns: usize) -> String {
    let width =
        |column: usize| rows.iter().filter_map(|row| Some(row.get(column)?.chars().count())).max();
    let line = |row: &Vec<String>| {
        let cells = row.iter().enumerate().map(|(column, cell)| match width(column).unwrap_or(0) {
            width if column < text_columns => format!("{cell:<width$}"),
            width => format!("{cell:>width$}"),
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// Formats `counts` as a list after `heading`, such as `by shape: moat 1,200, rooms 35`, wrapped at 80 columns.
pub(super) fn tally(heading: &str, counts: &BTreeMap<&str, u64>) -> String {
    let mut lines = vec![format!("  {heading}")];
    for (name, &count) in counts {
        let entry = format!(" {name} {},", grouped(count));
        match lines.last_mut() {
            Some(line) if line.len() + entry.len() <= 80 => *line += &entry,
            _ => lines.push(" ".repeat(2 + heading.len()) + &entry),
        }
    }
    lines.join("\n").trim_end_matches(',').to_owned()
}

/// Fails unless the parent folder of `path` exists and a file can be created in it. Call this before the work
/// whose result goes to `path`, so that no work is done in vain.
pub(super) fn check_folder_of(path: &Path) -> Result<()> {
    let (name, folder) = (path.display(), text::folder_of(path));
    ensure!(folder.is_dir(), "cannot write {name}: there is no folder {}", folder.display());
    text::check_creatable(folder).with_context(|| format!("cannot write {name}"))
}

/// Writes `bytes` to `path`, whole or not at all. An existing file is an error unless `replace` is set.
pub(super) fn write_file(path: &Path, bytes: &[u8], replace: bool) -> Result<()> {
    let written = text::write_whole(path, bytes, replace);
    written.with_context(|| format!("cannot write {}", path.display()))
}

/// Converts `cells` to `[row, col]` pairs, which is their form in JSON output.
pub(super) fn pairs(cells: &[Cell]) -> Vec<[usize; 2]> {
    cells.iter().map(|cell| [cell.row, cell.col]).collect()
}

/// Returns a progress bar that fills with elapsed time, and is full after `total`. Its position is shown beside
/// it, as the count of cases. It is drawn only on a terminal.
pub(super) fn progress_bar(total: Duration) -> ProgressBar {
    let template = "{spinner} [{clock}] {elapsed} {human_pos} cases  {wide_msg}";
    let clock = move |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        let filled = (24.0 * state.elapsed().div_duration_f64(total)).min(24.0) as usize;
        _ = write!(out, "{:<24}", "=".repeat(filled));
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = ProgressBar::no_length().with_style(style.with_key("clock", clock));
    ticking(bar).with_finish(indicatif::ProgressFinish::AndClear)
}

/// Returns a spinner that shows `message` and the elapsed time, for work of unknown length. It is drawn only on
/// a terminal.
pub(super) fn spinner(message: String) -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner} {elapsed} {wide_msg}");
    let bar = ProgressBar::new_spinner().with_style(style.expect("the template is valid"));
    ticking(bar).with_message(message)
}

/// Makes `bar` redraw itself every 100 ms. That takes a thread, so it is skipped if the bar is hidden.
fn ticking(bar: ProgressBar) -> ProgressBar {
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(100));
    }
    bar
}
