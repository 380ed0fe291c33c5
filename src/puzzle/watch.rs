//! What a thread is doing, posted where another can see that it has hung.
//!
//! Code under test runs in named *steps*. Only a step can be overdue, so waiting for a lock or for
//! an outside program never is. A step reads no clock: the watchdog notices that it is still the
//! same one.

use std::any::Any;
use std::cell::RefCell;
use std::fmt::Display;
use std::iter::repeat;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::panics::guard;
use crate::lock::lock;

/// How often a watchdog should look. It sets how soon Ctrl-C takes effect, too.
pub(crate) const TICK: Duration = Duration::from_millis(20);
/// A longer pause between two looks means that the whole process was suspended.
const LONGEST_TICK: Duration = Duration::from_millis(500);

/// A case of any kind.
pub(crate) trait Subject: Any + Display + Send + Sync {}

impl<C: Any + Display + Send + Sync> Subject for C {}

/// A named piece of work, and the case in hand when it began.
#[derive(Clone)]
pub(crate) struct Step {
    pub name: &'static str,
    pub subject: Option<Arc<dyn Subject>>,
    /// Tells it from the next step of the same name.
    serial: u64,
}

#[derive(Default)]
struct Activity {
    /// The steps that are under way, each inside the one before.
    steps: Vec<Step>,
    steps_begun: u64,
    subject: Option<Arc<dyn Subject>>,
}

/// Where one thread posts its activity.
#[derive(Clone, Default)]
pub(crate) struct Post(Arc<Mutex<Activity>>);

thread_local! {
    static POST: RefCell<Option<Post>> = const { RefCell::new(None) };
}

impl Post {
    /// Runs `work` with this as the current thread's post.
    pub fn occupy<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut outer = POST.replace(Some(self.clone()));
        let _restore = OnDrop(|| POST.set(outer.take()));
        work()
    }
}

/// Whether the current thread has a post.
pub(crate) fn is_watched() -> bool {
    POST.with_borrow(Option::is_some)
}

fn update<T>(change: impl FnOnce(&mut Activity) -> T) -> Option<T> {
    POST.with_borrow(|post| post.as_ref().map(|post| change(&mut lock(&post.0))))
}

/// Runs its closure when it is dropped, by a panic too.
pub(crate) struct OnDrop<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

/// Runs `work` as a step that a watchdog can name.
pub(crate) fn step<T>(name: &'static str, work: impl FnOnce() -> T) -> T {
    begin_step(name);
    let _restore = OnDrop(|| _ = update(|activity| activity.steps.pop()));
    work()
}

fn begin_step(name: &'static str) {
    update(|activity| {
        activity.steps_begun += 1;
        let (subject, serial) = (activity.subject.clone(), activity.steps_begun);
        activity.steps.push(Step { name, subject, serial });
    });
}

/// Runs `work` with this case as what a hang in it is blamed on.
pub(crate) fn about<T>(subject: Arc<dyn Subject>, work: impl FnOnce() -> T) -> T {
    let mut outer = replace_subject(Some(subject));
    let _restore = OnDrop(|| _ = replace_subject(outer.take()));
    work()
}

fn replace_subject(subject: Option<Arc<dyn Subject>>) -> Option<Arc<dyn Subject>> {
    update(|activity| std::mem::replace(&mut activity.subject, subject)).flatten()
}

/// Lets a generator or a shrinker consult an engine, watched as if it were on trial. A panic gives
/// `None`: it will be a finding when the engine's own turn comes.
pub(crate) fn consult<C: Clone + Subject, T>(
    engine: &'static str,
    case: &C,
    work: impl FnOnce(&C) -> T,
) -> Option<T> {
    about(Arc::new(case.clone()), || step(engine, || guard(|| work(case)))).ok()
}

/// Looks at one post from another thread.
pub(crate) struct Watchdog {
    post: Post,
    /// For each step under way at the last look: its serial, and how long it has been seen for.
    seen: Vec<(u64, Duration)>,
    last_look: Instant,
}

impl Watchdog {
    pub fn new(post: Post) -> Self {
        Self { post, seen: Vec::new(), last_look: Instant::now() }
    }

    /// Whether nobody else holds the post any more.
    pub fn is_alone(&self) -> bool {
        Arc::strong_count(&self.post.0) == 1
    }

    /// The step that is overdue, if one is. Call it every [`TICK`] or so.
    ///
    /// A step with another inside it gets half as long again, so that a hang is blamed on the inner
    /// one, and a loop round inner steps is still seen.
    pub fn look(&mut self, patience: Duration) -> Option<Step> {
        let pause = std::mem::replace(&mut self.last_look, Instant::now()).elapsed();
        let steps = &lock(&self.post.0).steps;
        let age = |step: &Step| {
            let before = self.seen.iter().find(|(serial, _)| *serial == step.serial);
            (step.serial, before.map_or(Duration::ZERO, |(_, age)| *age + pause.min(LONGEST_TICK)))
        };
        self.seen = steps.iter().map(age).collect();
        let allowed = [patience].into_iter().chain(repeat(patience.saturating_add(patience / 2)));
        let mut inside_out = steps.iter().zip(&self.seen).rev().zip(allowed);
        inside_out.find(|((_, (_, age)), allowed)| age > allowed).map(|((step, _), _)| step.clone())
    }
}
