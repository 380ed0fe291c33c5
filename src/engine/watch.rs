//! What a thread is doing, kept where another thread can see that it has hung.
//!
//! Code under test runs in *steps*: calls, each marked with the `BlamedPart` that is to blame if it hangs. Only a step
//! can be overdue, so a wait for a lock or for an outside program between steps is never taken for a hang. A step
//! reads no clock: the watchdog times it by noticing that the same step is still running.

use std::cell::RefCell;
use std::iter::repeat;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::fault::{BlamedPart, Fault};
use super::test::CaseFile;
use super::waits::Waits;
use crate::lock::lock;

/// The time between a watchdog's looks at its thread. It also sets how soon Ctrl-C takes effect.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// The most that one pause between two looks adds to a step's age. A longer pause means that the whole process was
/// suspended.
const LONGEST_TICK: Duration = Duration::from_millis(500);
/// The fraction of its allowed time after which a step's waits for a core begin to be measured, so that they can be
/// discounted. Few steps run so long, and reading the waits costs as much as a small case.
const COUNTS_WAITS_FROM: f64 = 0.1;

/// The case that a thread is working on, with its type erased, so that a watchdog can save it after a hang.
pub(crate) trait WatchedCase: Send + Sync {
    /// Returns the file that the case is saved as when it fails with `fault`.
    fn record(&self, fault: &Fault) -> CaseFile;
}

/// A piece of work that may hang.
#[derive(Clone)]
pub(super) struct WatchedStep {
    pub part: BlamedPart,
    /// The case that the thread was working on when the step began.
    pub subject: Option<Arc<dyn WatchedCase>>,
    /// The step's number on its thread, by which the watchdog tells it from a later step of the same part.
    serial: u64,
}

/// What one thread is doing. That thread writes it, and its watchdog reads it.
#[derive(Clone, Default)]
pub(super) struct Activity(Arc<Mutex<ActivityState>>);

#[derive(Default)]
struct ActivityState {
    /// The steps that are under way, each inside the one before.
    steps: Vec<WatchedStep>,
    steps_begun: u64,
    subject: Option<Arc<dyn WatchedCase>>,
}

thread_local! {
    static ACTIVITY: RefCell<Option<Activity>> = const { RefCell::new(None) };
}

impl Activity {
    /// Runs `work` on the current thread, and records its steps in this activity, where a watchdog can see them.
    pub fn track<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut outer = ACTIVITY.replace(Some(self.clone()));
        let _restore = OnDrop(|| ACTIVITY.set(outer.take()));
        work()
    }
}

/// Whether a watchdog sees the current thread's steps.
pub(super) fn is_watched() -> bool {
    ACTIVITY.with_borrow(Option::is_some)
}

/// Applies `change` to the current thread's state. If the thread is not watched, it does nothing and returns
/// `None`.
fn update<T>(change: impl FnOnce(&mut ActivityState) -> T) -> Option<T> {
    ACTIVITY.with_borrow(|activity| activity.as_ref().map(|it| change(&mut lock(&it.0))))
}

/// A guard that runs its closure when it is dropped, even during a panic.
pub(super) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Runs `work` as a step, so that a hang in it is blamed on `part`.
pub(crate) fn step<T>(part: BlamedPart, work: impl FnOnce() -> T) -> T {
    begin_step(part);
    let _restore = OnDrop(|| _ = update(|state| state.steps.pop()));
    work()
}

fn begin_step(part: BlamedPart) {
    update(|state| {
        state.steps_begun += 1;
        let (subject, serial) = (state.subject.clone(), state.steps_begun);
        state.steps.push(WatchedStep { part, subject, serial });
    });
}

/// Runs `work` with `subject` as the thread's current case. If a step in `work` hangs, that case is reported.
pub(crate) fn about<T>(subject: Arc<dyn WatchedCase>, work: impl FnOnce() -> T) -> T {
    let mut outer = replace_subject(Some(subject));
    let _restore = OnDrop(|| _ = replace_subject(outer.take()));
    work()
}

fn replace_subject(subject: Option<Arc<dyn WatchedCase>>) -> Option<Arc<dyn WatchedCase>> {
    update(|state| std::mem::replace(&mut state.subject, subject)).flatten()
}

/// Looks at one thread's activity from another thread.
pub(super) struct Watchdog {
    activity: Activity,
    /// A timer for each step that was under way at the last look, outermost first.
    timers: Vec<Timer>,
    last_look: Instant,
}

/// Measures how long the watchdog has seen one step running.
struct Timer {
    serial: u64,
    age: Duration,
    /// How long each thread had waited for a core when the step had used `COUNTS_WAITS_FROM` of its allowed time.
    /// It is `None` until then.
    waits: Option<Waits>,
}

impl Timer {
    /// Whether the step has run for longer than `allowed`. Time spent waiting for a core is discounted, so that a
    /// busy machine is not mistaken for a hang.
    fn is_past(&mut self, allowed: Duration) -> bool {
        if self.age < allowed.mul_f64(COUNTS_WAITS_FROM) {
            return false;
        }
        let before = self.waits.get_or_insert_with(Waits::now);
        self.age > allowed && self.age - allowed > Waits::now().longest_since(before)
    }
}

impl Watchdog {
    pub fn new(activity: Activity) -> Self {
        Self { activity, timers: Vec::new(), last_look: Instant::now() }
    }

    /// Whether the watched thread has ended.
    pub fn is_alone(&self) -> bool {
        Arc::strong_count(&self.activity.0) == 1
    }

    /// Updates the timers, and returns the innermost step that has run for too long, if there is one. Call it every
    /// [`TICK`] or so.
    ///
    /// The innermost step may take `patience`, and each step around it 1.5 times that. So a hang is blamed on the
    /// innermost step, and an endless loop of short inner steps is still caught by an outer one.
    pub fn look(&mut self, patience: Duration) -> Option<WatchedStep> {
        let pause = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        let steps = lock(&self.activity.0).steps.clone();
        let still_going =
            self.timers.iter().zip(&steps).take_while(|(timer, step)| timer.serial == step.serial);
        self.timers.truncate(still_going.count());
        self.timers.iter_mut().for_each(|timer| timer.age += pause.min(LONGEST_TICK));
        let begun = steps[self.timers.len()..].iter();
        self.timers.extend(begun.map(|step| Timer {
            serial: step.serial,
            age: Duration::ZERO,
            waits: None,
        }));

        let allowed = [patience].into_iter().chain(repeat(patience.saturating_add(patience / 2)));
        let mut inside_out = steps.into_iter().zip(&mut self.timers).rev().zip(allowed);
        inside_out.find_map(|((step, timer), allowed)| timer.is_past(allowed).then_some(step))
    }
}
