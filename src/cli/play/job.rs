//! Work that runs beside the screen.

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

/// How long the computer thinks, in a city that is larger than the classic kind.
const THINKING: Duration = Duration::from_millis(900);
/// A search finds walks faster than they can be shown, so only this many wait their turn.
const BACKLOG: usize = 12;

/// What a job reports. All but `Progress` are its last word.
pub(super) enum News {
    Progress(Solution),
    Searched(Solution),
    Move(Advice),
    Message(String),
}

/// A thread at work. Dropping this stops it.
pub(super) struct Job {
    pub started: Instant,
    cancel: Arc<AtomicBool>,
    receiver: Receiver<News>,
    waiting: VecDeque<News>,
}

impl Job {
    pub fn spawn(work: impl FnOnce(&AtomicBool, &Sender<News>) -> News + Send + 'static) -> Self {
        let ((sender, receiver), cancel) = (mpsc::channel(), Arc::<AtomicBool>::default());
        let flag = Arc::clone(&cancel);
        // Sending fails only once the job is no longer wanted. A thread that cannot start drops the sender.
        _ = thread::Builder::new().spawn(move || _ = sender.send(work(&flag, &sender)));
        Self { started: Instant::now(), cancel, receiver, waiting: VecDeque::new() }
    }

    pub fn search(city: Case) -> Self {
        Self::spawn(move |cancel, sender| {
            let report = |best: &Solution| _ = sender.send(News::Progress(best.clone()));
            let options = Options {
                threads: cores(),
                cancel: Some(cancel),
                on_progress: Some(&report),
                ..Options::default()
            };
            News::Searched(fast::solve(&city, options))
        })
    }

    pub fn think(city: Case, played: Vec<Cell>) -> Self {
        Self::spawn(move |cancel, _| {
            let (started, is_classic) =
                (Instant::now(), city.rows() * city.cols() <= 64 && city.distinct_values() <= 25);
            let stop = || cancel.load(Relaxed) || !is_classic && started.elapsed() > THINKING;
            advise(&city, &played, &stop)
                .map_or_else(|flaw| News::Message(flaw.to_string()), News::Move)
        })
    }

    /// Asks for the last word now.
    pub fn stop(&self) {
        self.cancel.store(true, Relaxed);
    }

    /// The oldest news that is still worth showing.
    pub fn news(&mut self) -> Result<Option<News>> {
        loop {
            match self.receiver.try_recv() {
                Ok(news) => self.waiting.push_back(news),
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

impl Drop for Job {
    fn drop(&mut self) {
        self.stop();
    }
}
