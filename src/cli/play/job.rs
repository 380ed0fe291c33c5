//! Background threads, which search, choose the computer's move or print while the screen stays responsive.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use crate::engine::cores;
use crate::grid::Cell;
use crate::klingon::Case;
use crate::klingon::fast::{self, Options, Solution};
use crate::klingon::game::fast::{Advice, advise};

/// The time limit on the computer's move in a city of over 64 cells or over 25 values. A city within those
/// bounds, as the classic one is, has no limit.
const THINKING: Duration = Duration::from_millis(900);
/// The most events that are queued for display. A search finds walks faster than they can be shown, so older
/// ones are dropped.
const BACKLOG: usize = 12;

/// What a job's thread sends to the screen. Every variant but `Progress` is the job's final event.
pub(super) enum JobEvent {
    Progress(Solution),
    Searched(Solution),
    Move(Advice),
    Message(String),
}

/// A handle on a background thread. Dropping it sets the thread's cancel flag.
pub(super) struct BackgroundJob {
    pub started: Instant,
    cancel: Arc<AtomicBool>,
    receiver: Receiver<JobEvent>,
    waiting: VecDeque<JobEvent>,
}

impl BackgroundJob {
    pub fn spawn(
        work: impl FnOnce(&AtomicBool, &Sender<JobEvent>) -> JobEvent + Send + 'static,
    ) -> Self {
        let ((sender, receiver), cancel) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let flag = Arc::clone(&cancel);
        // Sending fails only once the `BackgroundJob` has been dropped. If the thread cannot start, the sender is
        // dropped, which `event` reports as an error.
        _ = thread::Builder::new().spawn(move || _ = sender.send(work(&flag, &sender)));
        Self { started: Instant::now(), cancel, receiver, waiting: VecDeque::new() }
    }

    pub fn search(city: Case) -> Self {
        Self::spawn(move |cancel, sender| {
            let report = |best: &Solution| _ = sender.send(JobEvent::Progress(best.clone()));
            let options = Options {
                threads: cores(),
                cancel: Some(cancel),
                on_progress: Some(&report),
                ..Options::default()
            };
            JobEvent::Searched(fast::solve(&city, options))
        })
    }

    pub fn think(city: Case, played: Vec<Cell>) -> Self {
        Self::spawn(move |cancel, _| {
            let (started, is_classic) =
                (Instant::now(), city.rows() * city.cols() <= 64 && city.distinct_values() <= 25);
            let stop = || cancel.load(Relaxed) || !is_classic && started.elapsed() > THINKING;
            advise(&city, &played, &stop)
                .map_or_else(|flaw| JobEvent::Message(flaw.to_string()), JobEvent::Move)
        })
    }

    /// Asks the thread to stop early and send its final event. This does not wait for it.
    pub fn stop(&self) {
        self.cancel.store(true, Relaxed);
    }

    /// Returns the oldest queued event, if any, without waiting. Only the newest `BACKLOG` events are kept,
    /// or just the newest after `stop`. Fails if the thread has gone and no event is left.
    pub fn event(&mut self) -> Result<Option<JobEvent>> {
        loop {
            match self.receiver.try_recv() {
                Ok(event) => self.waiting.push_back(event),
                Err(TryRecvError::Disconnected) if self.waiting.is_empty() => {
                    bail!("a search panicked, or its thread could not start")
                }
                Err(_) => break,
            }
        }
        let kept = if self.cancel.load(Relaxed) { 1 } else { BACKLOG };
        self.waiting.drain(..self.waiting.len().saturating_sub(kept));
        Ok(self.waiting.pop_front())
    }
}

impl Drop for BackgroundJob {
    fn drop(&mut self) {
        self.stop();
    }
}
