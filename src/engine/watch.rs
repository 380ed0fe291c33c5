//! What a thread is doing, kept where another thread can see that it has hung.
//!
//! Code under test runs in *steps*, each blamed on a part. Only a step can be overdue, so waiting for a lock
//! or for an outside program never is. A step reads no clock: the watchdog notices that it is still the
//! same one.

use std::cell::RefCell;
use std::iter::repeat;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::fault::{Fault, Part};
use super::test::Record;
use super::waits::Waits;
use crate::lock::lock;

/// How often a watchdog should look. It sets how soon Ctrl-C takes effect, too.
pub(super) const TICK: Duration = Duration::from_millis(20);
/// A longer pause between two looks means that the whole process was suspended.
const LONGEST_TICK: Duration = Duration::from_millis(500);
/// Waits for a core are counted once a step has used this share of the patience. Few steps come so far, and
/// reading the waits costs as much as a small case.
const COUNTS_WAITS_FROM: f64 = 0.1;

/// The case that a thread is working on, of whatever kind.
pub(crate) trait Subject: Send + Sync {
    /// The file that the case is saved as, with this fault.
    fn record(&self, fault: &Fault) -> Record;
}

/// A piece of work that may hang.
#[derive(Clone)]
pub(super) struct Step {
    pub part: Part,
    /// The case in hand when it began.
    pub subject: Option<Arc<dyn Subject>>,
    /// Tells it from the next step of the same part.
    serial: u64,
}

/// What one thread is doing. That thread writes it, and its watchdog reads it.
#[derive(Clone, Default)]
pub(super) struct Activity(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    /// The steps that are under way, each inside the one before.
    steps: Vec<Step>,
    steps_begun: u64,
    subject: Option<Arc<dyn Subject>>,
}

thread_local! {
    static ACTIVITY: RefCell<Option<Activity>> = const { RefCell::new(None) };
}

impl Activity {
    /// Runs `work`, and keeps its steps here.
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

fn update<T>(change: impl FnOnce(&mut State) -> T) -> Option<T> {
    ACTIVITY.with_borrow(|activity| activity.as_ref().map(|it| change(&mut lock(&it.0))))
}

/// Runs its closure when it is dropped, by a panic too.
pub(super) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Runs `work` as a step, so that a hang in it is blamed on this part.
pub(crate) fn step<T>(part: Part, work: impl FnOnce() -> T) -> T {
    begin_step(part);
    let _restore = OnDrop(|| _ = update(|state| state.steps.pop()));
    work()
}

fn begin_step(part: Part) {
    update(|state| {
        state.steps_begun += 1;
        let (subject, serial) = (state.subject.clone(), state.steps_begun);
        state.steps.push(Step { part, subject, serial });
    });
}

/// Runs `work` with this as the case that a hang in it is reported on.
pub(crate) fn about<T>(subject: Arc<dyn Subject>, work: impl FnOnce() -> T) -> T {
    let mut outer = replace_subject(Some(subject));
    let _restore = OnDrop(|| _ = replace_subject(outer.take()));
    work()
}

fn replace_subject(subject: Option<Arc<dyn Subject>>) -> Option<Arc<dyn Subject>> {
    update(|state| std::mem::replace(&mut state.subject, subject)).flatten()
}

/// Looks at one thread's activity from another thread.
pub(super) struct Watchdog {
    activity: Activity,
    /// One for each step that was under way at the last look.
    timers: Vec<Timer>,
    last_look: Instant,
}

/// How long a step has been seen for.
struct Timer {
    serial: u64,
    age: Duration,
    /// How long each thread had waited for a core when the step grew old.
    waits: Option<Waits>,
}

impl Timer {
    /// Time spent waiting for a core does not count, so a busy machine is not accused of a hang.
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

    /// The step that is overdue, if one is. Call it every [`TICK`] or so.
    ///
    /// A step with another inside it gets half as long again, so that a hang is blamed on the inner
    /// one, and a loop round inner steps is still seen.
    pub fn look(&mut self, patience: Duration) -> Option<Step> {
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
