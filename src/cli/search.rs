//! Runs the search for the longest walk for a command: it shows progress, and Ctrl-C stops it.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, Once, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::interrupt;
use crate::engine::cores;
use crate::klingon::Case;
use crate::klingon::fast::{self, Options, Solution};
use crate::lock::lock;
use crate::render::{Figure, ScreenSpace};

/// The time between redraws of the progress display, which is short enough to look smooth.
const FRAME: Duration = Duration::from_millis(50);
/// How long a silent search runs before it prints "Still searching". It is about how long a person waits before
/// wondering whether a program has hung.
const SILENCE: Duration = Duration::from_secs(3);

/// Returns a closure for a long search to call now and then. After `SILENCE`, the closure prints "Still
/// searching" on stderr, at most once in the process, however many cities there are. It prints nothing if the
/// search has a time limit (`has_limit`), or if stderr is a terminal, where progress is visible.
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

/// Searches `case` for a longest walk, and returns the best one found by the end, `time_limit` or Ctrl-C.
/// `threads` defaults to one for each core. `watch` draws each new longest walk on stderr.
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
        // If the drawing thread cannot be started, the search runs without showing progress.
        _ = thread::Builder::new().spawn_scoped(scope, || show(case, watch, finish, &latest));
        let solution = fast::solve(case, Options { on_progress: Some(&keep), ..options });
        drop(finished);
        solution
    })
}

/// Shows the best solution so far, `latest`, on stderr until the sender of `finish` is dropped. `watch` adds a
/// drawing of the walk. On a terminal each frame replaces the last; elsewhere a frame is printed when the
/// solution has changed.
fn show(case: &Case, watch: bool, finish: mpsc::Receiver<()>, latest: &Mutex<Option<Solution>>) {
    let (terminal, mut shown) = (Term::stderr(), None);
    let style = ProgressStyle::with_template("{msg}").expect("the template is valid");
    let screen = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
    let mut is_last = false;
    while !is_last {
        is_last = finish.recv_timeout(FRAME) != Err(mpsc::RecvTimeoutError::Timeout);
        let Some(best) = lock(latest).clone() else { continue };
        let (length, bound, time) =
            (best.walk.len(), best.upper_bound, screen.elapsed().as_secs_f64());
        let frame = || {
            let figures = format!("longest {length}, bound {bound}, {time:.1} s; Ctrl-C stops");
            let walk = || walk_so_far(&terminal, Figure::City(case, Some(best.clone())));
            if watch { format!("{figures}\n{}", walk()) } else { figures }
        };
        if !terminal.is_term() && shown.as_ref() != Some(&best) {
            note!("{}\n", frame());
        } else if terminal.is_term() && !is_last {
            screen.set_message(frame());
        }
        shown = Some(best);
    }
}

fn walk_so_far(terminal: &Term, figure: Figure<'_>) -> String {
    let (colour, (rows, cols)) = (console::colors_enabled_stderr(), terminal.size());
    // Leave out one row for the status line, and one row and one column for the cursor.
    let room = ScreenSpace { rows: rows.into(), cols: usize::from(cols).saturating_sub(1) }.less(2);
    if terminal.is_term() { figure.grid_in(room, colour) } else { figure.grid(colour) }
}
