//! A search for the longest walk as a user sees it: with progress, and stopped by Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, Once, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;

use super::interrupt;
use crate::bench::runner::cores;
use crate::klingon::Case;
use crate::klingon::fast::{self, Options, Solution};
use crate::lock::lock;
use crate::render::{Figure, Room};

/// Often enough to look smooth.
const FRAME: Duration = Duration::from_millis(50);
/// About how long a person waits before wondering whether a program has hung.
const SILENCE: Duration = Duration::from_secs(3);

/// A function for work to call now and then. If the work has no limit and its progress cannot be seen,
/// that says in time that it is still going: once, however many cities there are.
pub(super) fn reminder(has_limit: bool) -> impl Fn() + Sync {
    static SAID: Once = Once::new();
    let (started, is_needed) = (Instant::now(), !has_limit && !io::stderr().is_terminal());
    move || {
        if is_needed && !SAID.is_completed() && started.elapsed() > SILENCE {
            SAID.call_once(|| {
                note!("Still searching. Ctrl-C stops with the best so far; --time-limit S sets a limit.");
            });
        }
    }
}

/// Searches on all cores unless told otherwise. `watch` draws each new longest walk on stderr.
pub(super) fn run(
    case: &Case,
    time_limit: Option<Duration>,
    threads: Option<usize>,
    watch: bool,
) -> Solution {
    let threads = threads.unwrap_or_else(cores);
    let options =
        Options { time_limit, threads, cancel: Some(interrupt::catch()), ..Options::default() };
    if !watch && !io::stderr().is_terminal() {
        let remind = reminder(time_limit.is_some());
        return fast::solve(case, Options { on_poll: Some(&remind), ..options });
    }
    let latest: Mutex<Option<Solution>> = Mutex::new(None);
    let (finished, finish) = mpsc::channel::<()>();
    let keep = |best: &Solution| *lock(&latest) = Some(best.clone());
    thread::scope(|scope| {
        scope.spawn(|| show(case, watch, finish, &|| lock(&latest).clone()));
        let solution = fast::solve(case, Options { on_progress: Some(&keep), ..options });
        drop(finished);
        solution
    })
}

/// Draws frames until `finish` is dropped. On a terminal each replaces the last; elsewhere there is
/// one for each change.
fn show(
    case: &Case,
    watch: bool,
    finish: mpsc::Receiver<()>,
    latest: &dyn Fn() -> Option<Solution>,
) {
    let (terminal, started) = (Term::stderr(), Instant::now());
    let (mut height, mut shown) = (0, None);
    loop {
        let is_last = finish.recv_timeout(FRAME) != Err(mpsc::RecvTimeoutError::Timeout);
        if let Some(best) =
            latest().filter(|best| terminal.is_term() || shown.as_ref() != Some(best))
        {
            let (length, bound, time) =
                (best.walk.len(), best.upper_bound, started.elapsed().as_secs_f64());
            let mut frame = format!("longest {length}, bound {bound}, {time:.1} s; Ctrl-C stops");
            if watch {
                frame += &format!(
                    "\n{}",
                    walk_so_far(&terminal, Figure::City(case, Some(best.clone())))
                );
            }
            if !terminal.is_term() {
                note!("{frame}\n");
            } else {
                height = redraw(&terminal, height, if is_last { "" } else { &frame });
            }
            shown = Some(best);
        }
        if is_last {
            return;
        }
    }
}

fn walk_so_far(terminal: &Term, figure: Figure<'_>) -> String {
    let (colour, (rows, cols)) = (console::colors_enabled_stderr(), terminal.size());
    // Less the line of figures, and the row and the column that `redraw` keeps clear.
    let room = Room { rows: rows.into(), cols: usize::from(cols).saturating_sub(1) }.less(2);
    if terminal.is_term() { figure.grid_in(room, colour) } else { figure.grid(colour) }
}

/// Replaces the last `height` lines by as much of a frame as fits, and gives its height.
fn redraw(terminal: &Term, height: usize, frame: &str) -> usize {
    let (rows, cols) = terminal.size();
    let lines = frame.lines().take(usize::from(rows).saturating_sub(1));
    let lines: Vec<String> = lines
        .map(|line| {
            format!(
                "{}\x1b[K\n",
                console::truncate_str(line, usize::from(cols).saturating_sub(1), "")
            )
        })
        .collect();
    let up = if height > 0 { format!("\x1b[{height}A") } else { String::new() };
    // Progress that cannot be shown is no reason to stop.
    _ = terminal.write_str(&format!("\r{up}{}\x1b[J", lines.concat()));
    lines.len()
}
