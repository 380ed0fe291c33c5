//! A search for the longest walk as a user sees it: with progress, and stopped by Ctrl-C.

use std::io::{self, IsTerminal};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use console::Term;

use super::interrupt;
use crate::bench::runner::cores;
use crate::klingon::Case;
use crate::klingon::fast::{self, Options, Solution};
use crate::lock::lock;
use crate::render::text;

const FRAME: Duration = Duration::from_millis(50);

/// Searches on all cores unless told otherwise. `watch` draws each new longest walk on stderr.
pub(super) fn run(
    case: &Case,
    time_limit: Option<Duration>,
    threads: Option<usize>,
    watch: bool,
) -> Solution {
    let threads = threads.unwrap_or_else(cores);
    let options =
        Options { time_limit, threads, cancel: Some(interrupt::catch()), on_progress: None };
    if !watch && !io::stderr().is_terminal() {
        return fast::solve(case, options);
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
                    text::city_with_walk(case, &best.walk, console::colors_enabled_stderr())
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
